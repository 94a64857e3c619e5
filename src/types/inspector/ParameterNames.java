import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/** Finds the names of a library method's parameters, where its class file shows javac only {@code arg0}. */
final class ParameterNames {
    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final List<String> classPath;
    /** The declarations in the source of each top-level class that has been looked for. */
    private final Map<String, List<? extends Tree>> sources = new HashMap<>();
    /** Under {@code --release}, javac reads the JDK's classes from a file without debug information. */
    private Elements runningJdk;

    ParameterNames(List<String> classPath) {
        this.classPath = classPath;
    }

    /** {@code methods} override each other, the nearest first. The list is empty if none has names anywhere. */
    List<String> of(List<ExecutableElement> methods) {
        for (ExecutableElement method : methods) {
            Optional<List<String>> names = known(method).or(() -> inSource(method)).or(() -> inRunningJdk(method));
            if (names.isPresent()) {
                return names.get();
            }
        }
        return List.of();
    }

    private static Optional<List<String>> known(ExecutableElement method) {
        List<String> names = new ArrayList<>();
        method.getParameters().forEach(parameter -> names.add(parameter.getSimpleName().toString()));
        return Optional.of(names).filter(all -> !all.contains("arg0"));
    }

    private Optional<List<String>> inRunningJdk(ExecutableElement method) {
        String owner = ((TypeElement) method.getEnclosingElement()).getQualifiedName().toString();
        if (!owner.startsWith("java.") && !owner.startsWith("javax.")) {
            return Optional.empty();
        }
        if (runningJdk == null) {
            var task = javac.getTask(null, null, diagnostic -> {}, List.of("-proc:none", "-parameters"), null, null);
            runningJdk = ((JavacTask) task).getElements();
        }
        return Optional.ofNullable(runningJdk.getTypeElement(owner)).stream()
                .flatMap(type -> ElementFilter.methodsIn(type.getEnclosedElements()).stream())
                .filter(same -> signature(same).equals(signature(method)))
                .findFirst()
                .flatMap(ParameterNames::known);
    }

    private Optional<List<String>> inSource(ExecutableElement method) {
        return members((TypeElement) method.getEnclosingElement())
                .filter(it -> it instanceof MethodTree && signature((MethodTree) it).equals(signature(method)))
                .findFirst()
                .map(same -> ((MethodTree) same).getParameters().stream()
                        .map(parameter -> parameter.getName().toString())
                        .collect(Collectors.toList()));
    }

    private Stream<? extends Tree> members(TypeElement type) {
        Stream<? extends Tree> around = type.getEnclosingElement() instanceof TypeElement
                ? members((TypeElement) type.getEnclosingElement())
                : sources.computeIfAbsent(type.getQualifiedName().toString(), this::parse).stream();
        return around.filter(tree -> tree instanceof ClassTree)
                .map(tree -> (ClassTree) tree)
                .filter(declared -> declared.getSimpleName().contentEquals(type.getSimpleName()))
                .flatMap(declared -> declared.getMembers().stream());
    }

    private List<? extends Tree> parse(String topLevelClass) {
        String path = topLevelClass.replace('.', '/') + ".java";
        for (File archive : sourceArchives()) {
            try (var zip = new ZipFile(archive)) {
                // The JDK's archive has a folder for each module.
                Optional<? extends ZipEntry> entry = zip.stream()
                        .filter(it -> it.getName().equals(path) || it.getName().endsWith("/" + path))
                        .findFirst();
                if (entry.isPresent()) {
                    String text = new String(zip.getInputStream(entry.get()).readAllBytes(), StandardCharsets.UTF_8);
                    var file = new SourcePath.Entry(new File(path).getName(), "", () -> text);
                    var task = javac.getTask(null, null, diagnostic -> {}, List.of("-proc:none"), null, List.of(file));
                    return ((JavacTask) task).parse().iterator().next().getTypeDecls();
                }
            } catch (IOException | UncheckedIOException unreadable) {
                // The names only make the code nicer.
            }
        }
        return List.of();
    }

    /** Maven keeps the sources beside a jar, and Gradle in a folder beside the jar's. */
    private List<File> sourceArchives() {
        List<File> archives = new ArrayList<>(List.of(new File(System.getProperty("java.home"), "lib/src.zip")));
        for (String entry : classPath) {
            File jar = new File(entry).getAbsoluteFile();
            if (entry.endsWith(".jar")) {
                String name = jar.getName().replaceFirst("\\.jar$", "-sources.jar");
                archives.add(new File(jar.getParentFile(), name));
                File[] folders = entry.contains("files-2.1") ? jar.getParentFile().getParentFile().listFiles() : null;
                Stream.ofNullable(folders).flatMap(Stream::of).forEach(folder -> archives.add(new File(folder, name)));
            }
        }
        archives.removeIf(archive -> !archive.isFile());
        return archives;
    }

    /** The name, with the simple names of the parameters' types. */
    private static List<String> signature(ExecutableElement method) {
        var types = method.getParameters().stream().map(parameter -> simpleName(parameter.asType()));
        return Stream.concat(Stream.of(method.getSimpleName().toString()), types).collect(Collectors.toList());
    }

    private static List<String> signature(MethodTree method) {
        var types = method.getParameters().stream().map(parameter -> simpleName(parameter.getType()));
        return Stream.concat(Stream.of(method.getName().toString()), types).collect(Collectors.toList());
    }

    private static String simpleName(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return simpleName(((ArrayType) type).getComponentType()) + "[]";
        }
        return type instanceof DeclaredType
                ? ((DeclaredType) type).asElement().getSimpleName().toString()
                : type.toString().replaceFirst(".* ", "");
    }

    private static String simpleName(Tree type) {
        if (type instanceof ArrayTypeTree) {
            return simpleName(((ArrayTypeTree) type).getType()) + "[]";
        }
        if (type instanceof ParameterizedTypeTree) {
            return simpleName(((ParameterizedTypeTree) type).getType());
        }
        if (type instanceof AnnotatedTypeTree) {
            return simpleName(((AnnotatedTypeTree) type).getUnderlyingType());
        }
        return type.toString().replaceFirst(".*\\.", "");
    }
}
