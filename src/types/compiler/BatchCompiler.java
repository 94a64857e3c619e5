import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Runs the compilations of each request side by side. It has to compile on JDK 8. See {@code mod.rs}. */
final class BatchCompiler {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** Loading Lombok takes longer than most compilations. No two threads share one, as it has static state. */
    private static final Map<String, ClassLoader> LOMBOKS = new HashMap<>();

    private BatchCompiler() {}

    public static void main(String[] arguments) throws IOException {
        Requests.serve(arguments, BatchCompiler::answer);
    }

    private static void answer(DataInputStream request, PrintWriter answers) throws IOException {
        List<CompletableFuture<String>> results = new ArrayList<>();
        while (request.available() > 0) {
            List<String> settings = Requests.readRecord(request);
            List<String> options = Requests.readRecord(request);
            List<String> files = Requests.readRecord(request);
            Charset encoding = charset(settings.get(0), settings.get(1));
            ClassLoader lombok = settings.get(2).isEmpty() ? null : loader(settings.get(2), results.size());
            results.add(CompletableFuture.supplyAsync(
                    () -> compile(encoding, lombok, options, files), task -> new Thread(task).start()));
        }
        results.forEach(result -> answers.print(result.join().replace('\0', ' ') + '\0'));
    }

    private static Charset charset(String given, String standard) {
        try {
            return Charset.forName(given);
        } catch (IllegalArgumentException unknownToJava) {
            return Charset.forName(standard);
        }
    }

    private static ClassLoader loader(String jar, int thread) throws IOException {
        URL[] urls = {new File(jar).toURI().toURL()};
        return LOMBOKS.computeIfAbsent(thread + jar, key -> new URLClassLoader(urls, JAVAC.getClass().getClassLoader()));
    }

    private static String compile(Charset encoding, ClassLoader lombok, List<String> options, List<String> sources) {
        StringWriter text = new StringWriter();
        PrintWriter messages = new PrintWriter(text);
        boolean succeeded = false;
        try (StandardJavaFileManager files =
                JAVAC.getStandardFileManager(diagnostic -> messages.println(diagnostic), null, encoding)) {
            JavaCompiler.CompilationTask task =
                    JAVAC.getTask(messages, files, null, options, null, files.getJavaFileObjectsFromStrings(sources));
            if (lombok != null) {
                List<Processor> processors = new ArrayList<>();
                ServiceLoader.load(Processor.class, lombok).forEach(processors::add);
                task.setProcessors(processors);
            }
            succeeded = task.call();
        } catch (IllegalArgumentException invalidOption) {
            messages.println(invalidOption.getMessage());
        } catch (IOException | RuntimeException | Error crash) {
            crash.printStackTrace(messages);
        }
        return succeeded + "\n" + text;
    }
}
