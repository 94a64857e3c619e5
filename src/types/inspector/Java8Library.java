import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/**
 * The classes that {@code --release 8} shows, from the JDK's {@code ct.sym}. With that option, javac would index the
 * archive anew in each round, which takes longer than most rounds do.
 */
final class Java8Library {
    /** From JDK 12 on, the second folder is that of a module. */
    private static final Pattern ENTRY = Pattern.compile("\\w+/(?:\\w+\\.[\\w.]+/)?((.+)/[^/]+)\\.sig");
    private static final Map<String, List<JavaFileObject>> BY_PACKAGE = read();

    private Java8Library() {}

    static boolean isAvailable() {
        return BY_PACKAGE.containsKey("java.lang");
    }

    static List<JavaFileObject> classesIn(String packageName) {
        return BY_PACKAGE.getOrDefault(packageName, List.of());
    }

    private static Map<String, List<JavaFileObject>> read() {
        Map<String, List<JavaFileObject>> byPackage = new HashMap<>();
        try {
            // It stays open for as long as the JVM runs.
            var archive = new ZipFile(new File(System.getProperty("java.home"), "lib/ct.sym"));
            archive.stream().filter(Java8Library::isOfJava8).forEach(entry -> {
                Matcher name = ENTRY.matcher(entry.getName());
                if (name.matches()) {
                    byPackage.computeIfAbsent(name.group(2).replace('/', '.'), key -> new ArrayList<>())
                            .add(new ClassFile(archive, entry, name.group(1).replace('/', '.')));
                }
            });
        } catch (IOException unreadable) {
            // javac then gets the option, and says what it makes of that.
            byPackage.clear();
        }
        return byPackage;
    }

    /** The first folder has a letter or a digit for each release. */
    private static boolean isOfJava8(ZipEntry entry) {
        return entry.getName().lastIndexOf('8', entry.getName().indexOf('/')) >= 0;
    }

    static final class ClassFile extends SimpleJavaFileObject {
        final String binaryName;
        private final ZipFile archive;
        private final ZipEntry entry;

        ClassFile(ZipFile archive, ZipEntry entry, String binaryName) {
            super(URI.create("java8:/" + binaryName + ".class"), Kind.CLASS);
            this.archive = archive;
            this.entry = entry;
            this.binaryName = binaryName;
        }

        @Override
        public InputStream openInputStream() throws IOException {
            return archive.getInputStream(entry);
        }
    }
}
