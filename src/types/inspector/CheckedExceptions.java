import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.UnionType;
import javax.lang.model.util.ElementFilter;

/** Finds the checked exceptions that a block can throw. It may find more than javac does, and never fewer. */
final class CheckedExceptions extends TreePathScanner<Void, Void> {
    private final Attributed file;
    private List<TypeMirror> thrown = new ArrayList<>();
    private Refusal doubt;
    private boolean hasInferredException;

    CheckedExceptions(Attributed file) {
        this.file = file;
    }

    /** Leaves out those that are declared, and those that another of them covers. */
    List<TypeMirror> thrownBy(TreePath block, List<? extends TypeMirror> declared) throws Refusal {
        scan(block, null);
        if (hasInferredException) {
            new FunctionChecker().scan(block, null);
        }
        if (doubt != null) {
            throw doubt;
        }
        List<TypeMirror> covering = new ArrayList<>(declared);
        covering.add(file.elements.getTypeElement("java.lang.RuntimeException").asType());
        covering.add(file.elements.getTypeElement("java.lang.Error").asType());
        List<TypeMirror> fewest = new ArrayList<>();
        for (TypeMirror exception : without(thrown, covering)) {
            if (!without(List.of(exception), fewest).isEmpty()) {
                fewest.removeIf(narrower -> file.types.isSubtype(narrower, exception));
                fewest.add(exception);
            }
        }
        return fewest;
    }

    private List<TypeMirror> without(List<TypeMirror> exceptions, List<? extends TypeMirror> covering) {
        return exceptions.stream()
                .filter(exception -> covering.stream().noneMatch(wider -> file.types.isSubtype(exception, wider)))
                .collect(Collectors.toList());
    }

    private TypeMirror typeOf(Tree child) {
        TypeMirror type = file.trees.getTypeMirror(new TreePath(getCurrentPath(), child));
        distrust(type == null ? Refusal.unresolved("javac has not looked at it") : file.errors.aboutHierarchy(type));
        return type;
    }

    private void distrust(Refusal reason) {
        doubt = doubt != null ? doubt : reason;
    }

    private void add(List<? extends TypeMirror> exceptions) {
        for (TypeMirror exception : exceptions) {
            distrust(file.errors.aboutHierarchy(exception));
            thrown.add(exception);
        }
    }

    private static List<? extends TypeMirror> alternatives(TypeMirror type) {
        if (type == null || type.getKind() == TypeKind.NULL) {
            return List.of();
        }
        return type.getKind() == TypeKind.UNION ? ((UnionType) type).getAlternatives() : List.of(type);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree != null && file.errorAt(tree) != null) {
            distrust(Refusal.unresolved("it has an error"));
        }
        return super.scan(tree, unused);
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
        return null;
    }

    /** Only the initializers of an anonymous class run here. */
    @Override
    public Void visitClass(ClassTree body, Void unused) {
        for (Tree member : body.getMembers()) {
            if (body.getSimpleName().length() == 0 && !(member instanceof MethodTree)) {
                scan(member, null);
            }
        }
        return null;
    }

    @Override
    public Void visitThrow(ThrowTree statement, Void unused) {
        add(alternatives(typeOf(statement.getExpression())));
        return super.visitThrow(statement, unused);
    }

    /** A missing supertype of the receiver or of an argument could make the call another one. */
    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        Element called = file.trees.getElement(getCurrentPath());
        hasInferredException |= called instanceof ExecutableElement
                && ((ExecutableElement) called).getThrownTypes().stream().anyMatch(TypeVariable.class::isInstance);
        ExpressionTree select = call.getMethodSelect();
        TypeMirror method = typeOf(select);
        if (method instanceof ExecutableType && method.getKind() == TypeKind.EXECUTABLE) {
            add(((ExecutableType) method).getThrownTypes());
        } else {
            distrust(Refusal.unresolved("javac can't resolve a call"));
        }
        if (select instanceof MemberSelectTree) {
            typeOf(((MemberSelectTree) select).getExpression());
        } else if (select instanceof IdentifierTree) {
            distrustEnclosingClasses();
        }
        call.getArguments().forEach(this::typeOf);
        return super.visitMethodInvocation(call, unused);
    }

    private void distrustEnclosingClasses() {
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            Element around = path.getLeaf() instanceof ClassTree ? file.trees.getElement(path) : null;
            distrust(around == null ? null : file.errors.aboutHierarchy(around.asType()));
        }
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        Element constructor = file.trees.getElement(getCurrentPath());
        if (constructor instanceof ExecutableElement) {
            addErased(((ExecutableElement) constructor).getThrownTypes());
        } else {
            distrust(Refusal.unresolved("javac can't resolve a constructor"));
        }
        typeOf(creation.getIdentifier());
        creation.getArguments().forEach(this::typeOf);
        return super.visitNewClass(creation, unused);
    }

    /** A type variable stands for any exception within its bound. */
    private void addErased(List<? extends TypeMirror> exceptions) {
        add(exceptions.stream().map(file.types::erasure).collect(Collectors.toList()));
    }

    @Override
    public Void visitTry(TryTree statement, Void unused) {
        List<TypeMirror> earlier = thrown;
        thrown = new ArrayList<>();
        for (Tree resource : statement.getResources()) {
            addThrownByClose(typeOf(resource));
            scan(resource, null);
        }
        scan(statement.getBlock(), null);
        for (CatchTree clause : statement.getCatches()) {
            thrown = without(thrown, alternatives(typeOf(clause.getParameter())));
        }
        thrown.addAll(0, earlier);
        scan(statement.getCatches(), null);
        return scan(statement.getFinallyBlock(), null);
    }

    private void addThrownByClose(TypeMirror resource) {
        Element type = resource == null ? null : file.types.asElement(file.types.erasure(resource));
        if (!(type instanceof TypeElement)) {
            distrust(Refusal.unresolved("a resource has no class"));
            return;
        }
        List<ExecutableElement> all = ElementFilter.methodsIn(file.membersOf((TypeElement) type)).stream()
                .filter(method -> method.getSimpleName().contentEquals("close") && method.getParameters().isEmpty())
                .collect(Collectors.toList());
        for (ExecutableElement close : all) {
            if (all.stream().noneMatch(nearer -> file.elements.overrides(nearer, close, (TypeElement) type))) {
                addErased(close.getThrownTypes());
            }
        }
        if (all.isEmpty()) {
            distrust(Refusal.unresolved("a resource has no close()"));
        }
    }

    /** Where a lambda or a method reference has to do with a missing type, javac infers an unchecked exception. */
    private final class FunctionChecker extends TreePathScanner<Void, Void> {
        @Override
        public Void scan(Tree tree, Void unused) {
            if (tree instanceof ExpressionTree) {
                var path = new TreePath(getCurrentPath(), tree);
                Element named = file.trees.getElement(path);
                distrust(file.errorAt(tree) == null ? null : Refusal.unresolved("it has an error"));
                distrust(file.errors.aboutHierarchy(file.trees.getTypeMirror(path)));
                if (named instanceof ExecutableElement) {
                    var method = (ExecutableElement) named;
                    distrust(file.errors.aboutHierarchy(method.getReturnType()));
                    method.getThrownTypes().forEach(exception -> distrust(file.errors.aboutHierarchy(exception)));
                }
            }
            return super.scan(tree, unused);
        }
    }
}
