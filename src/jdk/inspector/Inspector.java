import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the request in one file and writes the answers to another. See {@code mod.rs} and {@code jvm.rs}. */
final class Inspector {
    private Inspector() {}

    public static void main(String[] arguments) throws IOException {
        while (System.in.read() >= 0) {
            answer(Path.of(arguments[0]), Path.of(arguments[1]));
            System.out.println("unlombok$done");
        }
    }

    private static void answer(Path requestFile, Path answersFile) throws IOException {
        try (var request = new DataInputStream(new BufferedInputStream(Files.newInputStream(requestFile)));
                var answers = new PrintWriter(Files.newBufferedWriter(answersFile))) {
            Map<String, List<Draft>> draftsByRoot = new HashMap<>();
            while (request.available() > 0) {
                List<String> fields = readRecord(request);
                if (fields.get(0).equals("draft")) {
                    draftsByRoot.computeIfAbsent(fields.get(1), root -> new ArrayList<>()).add(new Draft(fields));
                    continue;
                }
                List<String> roots = readRecord(request);
                List<Source> sources = new ArrayList<>();
                for (String root : roots) {
                    for (Draft draft : draftsByRoot.getOrDefault(root, List.of())) {
                        sources.add(new Source(draft, draft.isAsked && root.equals(roots.get(0))));
                    }
                }
                int release = Integer.parseInt(fields.get(1));
                int lombokPatch = Integer.parseInt(fields.get(2));
                try (var compilation = new Compilation(sources, readRecord(request), release, lombokPatch)) {
                    compilation.answer();
                }
                sources.forEach(source -> source.writeAnswers(answers));
            }
        }
    }

    private static List<String> readRecord(DataInputStream request) throws IOException {
        List<String> fields = new ArrayList<>();
        for (int count = request.readInt(); count > 0; count--) {
            fields.add(new String(request.readNBytes(request.readInt()), StandardCharsets.UTF_8));
        }
        return fields;
    }
}
