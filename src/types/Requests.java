import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.List;

/** This is Java's side of the protocol in {@code jvm.rs}. It has to compile on JDK 8. */
final class Requests {
    private Requests() {}

    interface Server {
        void answer(DataInputStream request, PrintWriter answers) throws IOException;
    }

    static void serve(String[] files, Server server) throws IOException {
        while (System.in.read() >= 0) {
            try (DataInputStream request =
                            new DataInputStream(new BufferedInputStream(Files.newInputStream(Paths.get(files[0]))));
                    PrintWriter answers = new PrintWriter(files[1], "UTF-8")) {
                server.answer(request, answers);
            }
            System.out.println("unlombok$done");
        }
    }

    static List<String> readRecord(DataInputStream request) throws IOException {
        List<String> fields = new ArrayList<>();
        for (int count = request.readInt(); count > 0; count--) {
            byte[] bytes = new byte[request.readInt()];
            request.readFully(bytes);
            fields.add(new String(bytes, StandardCharsets.UTF_8));
        }
        return fields;
    }

    static synchronized List<String> askForRecord(String number) throws IOException {
        // The line is printed in one piece, so that nothing of the JVM's own gets into it.
        System.out.print("unlombok$wanted$" + number + "\n");
        System.out.flush();
        return readRecord(new DataInputStream(System.in));
    }
}
