import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import javax.tools.Diagnostic;

/** What javac made of one file in one round. */
final class Attributed {
    private static final int MAX_QUOTED = 80;
    /** A method that was left out of a supertype causes these, and they bear on no expression. */
    private static final Pattern INHERITANCE_ERROR =
            Pattern.compile("compiler\\.err\\.(does\\.not\\.override\\.abstract|override\\.|types\\.incompatible)");

    final Source source;
    final CompilationUnitTree unit;
    final Trees trees;
    final Types types;
    final Elements elements;
    /** The names of the quirks that the project's Lombok has, as in {@code quirks.rs}. */
    final List<String> quirks;
    final ErrorScanner errors = new ErrorScanner(this);
    private final Map<List<Integer>, Diagnostic<?>> errorsBySpan = new HashMap<>();
    private final Map<TypeElement, List<? extends Element>> members = new HashMap<>();
    private final List<Map.Entry<Integer, Refusal>> openQuestions = new ArrayList<>();
    private Refusal firstError;

    Attributed(Source source, CompilationUnitTree unit, JavacTask task, List<String> quirks) {
        this.source = source;
        this.unit = unit;
        this.quirks = quirks;
        trees = Trees.instance(task);
        types = task.getTypes();
        elements = task.getElements();
    }

    void add(Diagnostic<?> diagnostic) {
        boolean isOfInheritance = INHERITANCE_ERROR.matcher(String.valueOf(diagnostic.getCode())).lookingAt();
        if (diagnostic.getKind() == Diagnostic.Kind.ERROR && !isOfInheritance) {
            var span = List.of((int) diagnostic.getStartPosition(), (int) diagnostic.getEndPosition());
            errorsBySpan.putIfAbsent(span, diagnostic);
        }
    }

    /** The error about this very tree, or null. */
    Diagnostic<?> errorAt(Tree tree) {
        return errorsBySpan.get(List.of(start(tree), end(tree)));
    }

    /** For a type that javac has lost, with no trace of the reason. That happens to a missing type with arguments. */
    Refusal firstError() {
        if (firstError == null) {
            firstError = findFirstError();
        }
        return firstError;
    }

    private Refusal findFirstError() {
        var first = errorsBySpan.values().stream()
                .filter(error -> error.getStartPosition() >= 0 && error.getEndPosition() > error.getStartPosition())
                .filter(error -> !codeOf(error).contains(Draft.VAL))
                .min(Comparator.<Diagnostic<?>, Boolean>comparing(error -> !isAboutGenericType(error))
                        .thenComparingLong(Diagnostic::getStartPosition));
        if (first.isEmpty()) {
            return Refusal.unresolved("a declaration in another file has a type that javac can't find");
        }
        String message = first.get().getMessage(Locale.ROOT).replace("\n", ";");
        return Refusal.unresolved(
                "it rests on code with an error: at `" + codeOf(first.get()) + "`, javac says: " + message);
    }

    private boolean isAboutGenericType(Diagnostic<?> error) {
        return source.text().startsWith("<", (int) error.getEndPosition());
    }

    private String codeOf(Diagnostic<?> error) {
        String code = source.text().substring((int) error.getStartPosition(), (int) error.getEndPosition());
        code = code.replaceAll("(?s)/\\*.*?\\*/", "");
        return code.length() > MAX_QUOTED ? code.substring(0, MAX_QUOTED) + "..." : code;
    }

    /** With those that it inherits. */
    List<? extends Element> membersOf(TypeElement type) {
        return members.computeIfAbsent(type, elements::getAllMembers);
    }

    /** The qualified name that a single-type import gives to a simple one. */
    Optional<String> imported(CharSequence simpleName) {
        return unit.getImports().stream()
                .filter(declaration -> !declaration.isStatic())
                .map(declaration -> declaration.getQualifiedIdentifier().toString())
                .filter(name -> name.endsWith("." + simpleName))
                .findFirst();
    }

    /** The packages and classes whose member types the file imports with a wildcard, {@code java.lang} among them. */
    Set<String> wildcards() {
        Set<String> owners = new TreeSet<>(Set.of("java.lang"));
        for (ImportTree declaration : unit.getImports()) {
            var imported = (MemberSelectTree) declaration.getQualifiedIdentifier();
            if (imported.getIdentifier().contentEquals("*")) {
                owners.add(imported.getExpression().toString());
            }
        }
        return owners;
    }

    List<String> wildcardsThatBring(CharSequence simpleName) {
        var bringing = wildcards().stream().filter(owner -> elements.getTypeElement(owner + "." + simpleName) != null);
        return bringing.collect(Collectors.toList());
    }

    boolean isSerializable(TypeElement type) {
        TypeMirror serializable = elements.getTypeElement("java.io.Serializable").asType();
        return types.isAssignable(types.erasure(type.asType()), serializable);
    }

    int start(Tree tree) {
        return (int) trees.getSourcePositions().getStartPosition(unit, tree);
    }

    int end(Tree tree) {
        return (int) trees.getSourcePositions().getEndPosition(unit, tree);
    }

    /** The type of an expression that no error bears on. */
    TypeMirror certainType(TreePath expression) throws Refusal {
        Refusal refusal = errors.about(expression);
        TypeMirror type = trees.getTypeMirror(expression);
        if (refusal != null || type == null) {
            throw refusal != null ? refusal : Refusal.unresolved("an error nearby keeps javac from looking at it");
        }
        return type;
    }

    void leaveOpen(int question, Refusal reason) {
        openQuestions.add(Map.entry(question, reason));
    }

    boolean hasOpenQuestions() {
        return !openQuestions.isEmpty();
    }

    /** Whether a question rests on a type that no further round can find. */
    boolean lacksLibrary() {
        return openQuestions.stream().anyMatch(open -> open.getValue().lacksLibrary);
    }

    /** Most of them only follow from another, so one is reported. */
    void refuseOpenQuestions() {
        var first = openQuestions.stream().filter(open -> open.getValue().lacksLibrary).findFirst()
                .or(() -> openQuestions.stream().filter(open -> open.getValue().lacksType).findFirst());
        var reported = first.orElse(openQuestions.get(0));
        source.refuse(reported.getKey(), reported.getValue());
    }
}
