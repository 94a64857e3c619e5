import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Answers the questions of the drafts in each request. See {@code mod.rs}. */
final class Inspector {
    private Inspector() {}

    public static void main(String[] arguments) throws IOException {
        Requests.serve(arguments, Inspector::answer);
    }

    private static void answer(DataInputStream request, PrintWriter answers) throws IOException {
        Map<String, List<Draft>> draftsByRoot = new HashMap<>();
        List<Runnable> compilations = new ArrayList<>();
        List<Source> asked = new ArrayList<>();
        while (request.available() > 0) {
            List<String> fields = Requests.readRecord(request);
            if (fields.get(0).equals("draft")) {
                draftsByRoot.computeIfAbsent(fields.get(1), root -> new ArrayList<>()).add(new Draft(fields));
                continue;
            }
            List<String> roots = Requests.readRecord(request);
            List<Source> sources = new ArrayList<>();
            for (String root : roots) {
                var precedence = Source.Precedence.values()[root.charAt(0) - '0'];
                for (Draft draft : draftsByRoot.getOrDefault(root.substring(1), List.of())) {
                    sources.add(new Source(draft, draft.isAsked && root.equals(roots.get(0)), precedence));
                }
            }
            int release = Integer.parseInt(fields.get(1));
            List<String> quirks = List.of(fields.get(2).split(" "));
            List<String> classPath = Requests.readRecord(request);
            compilations.add(() -> compile(sources, classPath, release, quirks));
            sources.stream().filter(source -> source.isAsked).forEach(asked::add);
        }
        // The roots share nothing but their drafts.
        compilations.parallelStream().forEach(Runnable::run);
        asked.forEach(source -> source.writeAnswers(answers));
    }

    private static void compile(List<Source> sources, List<String> classPath, int release, List<String> quirks) {
        try (var compilation = new Compilation(sources, classPath, release, quirks)) {
            compilation.answer();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
