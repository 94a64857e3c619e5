import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import javax.annotation.processing.Processor;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles and runs Java for the tests, which would otherwise spend most of their time starting JVMs. It has to
 * compile on JDK 8, which the oldest Lombok needs.
 *
 * <p>The first line of output is the JDK's feature version. Then each line of input is a request, with tabs between
 * its words, and each answer is a line {@code true|false LENGTH} followed by that many bytes of output.
 *
 * <ul>
 *   <li>{@code compile PROCESSOR_PATH OPTION... -- FILE...}
 *   <li>{@code run LIBRARY_PATH CLASSES} calls {@code Main.main}
 * </ul>
 */
public final class CompileServer {
    private static final String VERSION = System.getProperty("java.specification.version").replace("1.8", "8");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    // Kept between requests, so that each jar is indexed once and each Lombok is loaded once.
    private final StandardJavaFileManager sharedFiles = javac.getStandardFileManager(null, null, UTF_8);
    private final Map<String, ClassLoader> loaders = new HashMap<>();

    public static void main(String[] args) throws IOException {
        CompileServer server = new CompileServer();
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        PrintStream answers = System.out;
        answers.print(VERSION + "\n");
        answers.flush();
        for (String line; (line = requests.readLine()) != null; ) {
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setOut(new PrintStream(output, true, "UTF-8"));
            System.setErr(System.out);
            boolean succeeded = server.answer(Arrays.asList(line.split("\t", -1)));
            answers.print(succeeded + " " + output.size() + "\n");
            output.writeTo(answers);
            answers.flush();
        }
        System.exit(0);
    }

    private boolean answer(List<String> request) {
        try {
            switch (request.get(0)) {
                case "compile":
                    return compile(request.get(1), request.subList(2, request.size()));
                case "run":
                    return run(request.get(1), request.get(2));
                default:
                    throw new IllegalArgumentException("unknown request " + request);
            }
        } catch (Exception | LinkageError | AssertionError e) {
            e.printStackTrace(System.out);
            return false;
        }
    }

    private boolean compile(String processorPath, List<String> arguments) throws IOException {
        int separator = arguments.indexOf("--");
        List<String> options = arguments.subList(0, separator);
        // A file manager never forgets a module path, nor on JDK 8 its first output folder.
        boolean needsOwnFiles = options.contains("--module-path") || VERSION.equals("8");
        StandardJavaFileManager files = needsOwnFiles ? javac.getStandardFileManager(null, null, UTF_8) : sharedFiles;
        Iterable<? extends JavaFileObject> sources =
                files.getJavaFileObjectsFromStrings(arguments.subList(separator + 1, arguments.size()));
        PrintWriter messages = new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true);
        JavaCompiler.CompilationTask task = javac.getTask(messages, files, null, options, null, sources);
        List<Processor> processors = new ArrayList<>();
        ServiceLoader.load(Processor.class, loader(processorPath)).forEach(processors::add);
        task.setProcessors(processors);
        return task.call();
    }

    private boolean run(String libraryPath, String classes) throws IOException, ReflectiveOperationException {
        try (URLClassLoader program = new URLClassLoader(urls(classes), loader(libraryPath))) {
            program.loadClass("Main").getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            return true;
        }
    }

    private ClassLoader loader(String path) throws IOException {
        if (!loaders.containsKey(path)) {
            loaders.put(path, new URLClassLoader(urls(path), javac.getClass().getClassLoader()));
        }
        return loaders.get(path);
    }

    private static URL[] urls(String path) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : path.split(File.pathSeparator)) {
            if (!entry.isEmpty()) {
                urls.add(new File(entry).toURI().toURL());
            }
        }
        return urls.toArray(new URL[0]);
    }
}
