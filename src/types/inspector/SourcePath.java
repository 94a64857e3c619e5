import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** Shows javac the sources' signatures as its source path. It reads only those that it needs. */
final class SourcePath extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, Map<String, Source>> typesByPackage = new HashMap<>();
    private Predicate<String> isNeeded = name -> true;
    private boolean showsJava8;

    /** Of two sources with the same type, the first counts, unless its precedence says otherwise. */
    SourcePath(JavaFileManager files, List<Source> sources) throws IOException {
        super(files);
        for (Source source : sources) {
            var types = typesByPackage.computeIfAbsent(source.draft.packageName, name -> new HashMap<>());
            for (String type : source.draft.topLevelTypes) {
                if (!types.containsKey(type)) {
                    types.put(type, givesWayToClassPath(source, type) ? null : source);
                } else if (types.get(type) != null && types.get(type).precedence == Source.Precedence.DOUBTFUL) {
                    types.put(type, null);
                }
            }
        }
        typesByPackage.values().forEach(types -> types.values().removeIf(Objects::isNull));
    }

    private boolean givesWayToClassPath(Source source, String type) throws IOException {
        String name = source.draft.packageName.isEmpty() ? type : source.draft.packageName + "." + type;
        return source.precedence != Source.Precedence.OVER_CLASS_PATH
                && getJavaFileForInput(StandardLocation.CLASS_PATH, name, JavaFileObject.Kind.CLASS) != null;
    }

    void showMembers(Predicate<String> isNeeded) {
        this.isNeeded = isNeeded;
    }

    /** Puts the {@link Java8Library} in the place of the JDK's own classes. */
    void showJava8(boolean showsJava8) {
        this.showsJava8 = showsJava8;
    }

    boolean shows(Source source) {
        Map<String, Source> types = typesByPackage.get(source.draft.packageName);
        return source.draft.topLevelTypes.stream().allMatch(type -> types.get(type) == source);
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (showsJava8 && location == StandardLocation.PLATFORM_CLASS_PATH) {
            return Java8Library.classesIn(packageName);
        }
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        String prefix = packageName.isEmpty() ? "" : packageName + ".";
        return typesByPackage.getOrDefault(packageName, Map.of()).entrySet().stream()
                .map(type -> new Entry(
                        type.getValue().draft.fileName,
                        prefix + type.getKey(),
                        () -> type.getValue().signatures(isNeeded)))
                .collect(Collectors.toList());
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        if (file instanceof Java8Library.ClassFile) {
            return ((Java8Library.ClassFile) file).binaryName;
        }
        return file instanceof Entry ? ((Entry) file).binaryName : super.inferBinaryName(location, file);
    }

    interface Text {
        String get() throws IOException;
    }

    /** A source file in memory, with a URI of its own. */
    static final class Entry extends SimpleJavaFileObject {
        private static final AtomicInteger COUNT = new AtomicInteger();

        private final String fileName;
        private final String binaryName;
        private final Text text;

        Entry(String fileName, String binaryName, Text text) {
            super(URI.create("memory:/" + COUNT.incrementAndGet() + ".java"), Kind.SOURCE);
            this.fileName = fileName;
            this.binaryName = binaryName;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) throws IOException {
            return text.get();
        }

        @Override
        public boolean isNameCompatible(String simpleName, Kind kind) {
            return fileName.equals(simpleName + kind.extension);
        }
    }
}
