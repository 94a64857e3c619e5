import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Answers what the rules of a style ask. A rule can do without an answer, so a doubt gives none, and no refusal. */
final class RuleQuestions extends TreePathScanner<Void, Void> {
    /** A longer list of exceptions says no more than {@code Exception}. */
    private static final int MAX_DECLARED = 3;

    private final Attributed file;
    private final Set<Element> assigned = new HashSet<>();
    private final Set<Element> used = new HashSet<>();
    private final Set<Element> closed = new HashSet<>();

    RuleQuestions(Attributed file) {
        this.file = file;
    }

    void answer() {
        try {
            scan(file.unit, null);
        } catch (RuntimeException brokenTree) {
            // The answers so far hold, and the other places stay as they are.
        }
    }

    private void say(int question, boolean allowsChange, List<String> types) {
        file.source.answer(question, "rule", List.of(String.valueOf(allowsChange), String.join(";", types)));
    }

    private TypeMirror type(String name) {
        return file.elements.getTypeElement(name).asType();
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        Element named = file.trees.getElement(getCurrentPath());
        if (named instanceof VariableElement) {
            used.add(named);
            Tree parent = getCurrentPath().getParentPath().getLeaf();
            if (parent instanceof MemberSelectTree
                    && ((MemberSelectTree) parent).getIdentifier().contentEquals("close")) {
                closed.add(named);
            }
        }
        return null;
    }

    @Override
    public Void visitAssignment(AssignmentTree assignment, Void unused) {
        Tree target = assignment.getVariable();
        while (target instanceof ParenthesizedTree) {
            target = ((ParenthesizedTree) target).getExpression();
        }
        assigned.add(file.trees.getElement(new TreePath(getCurrentPath(), target)));
        return super.visitAssignment(assignment, unused);
    }

    /** The marker ends the variable's block, so all its uses have been seen. */
    @Override
    public Void visitLabeledStatement(LabeledStatementTree statement, Void unused) {
        int question = Draft.number(statement.getLabel(), Draft.RESOURCE);
        if (question >= 0) {
            var test = (ParenthesizedTree) ((IfTree) statement.getStatement()).getCondition();
            Tree name = ((BinaryTree) test.getExpression()).getLeftOperand();
            Element variable = file.trees.getElement(new TreePath(getCurrentPath(), name));
            if (variable != null && file.errors.aboutHierarchy(variable.asType()) == null) {
                // For a later bound of a type variable, javac would call `close` through another type.
                TypeMirror erased = file.types.erasure(variable.asType());
                boolean isCloseable = file.types.isAssignable(erased, type("java.lang.AutoCloseable"));
                say(question, isCloseable && !assigned.contains(variable) && !drawsWarning(variable), List.of());
            }
        }
        return super.visitLabeledStatement(statement, unused);
    }

    /** Whether {@code -Xlint:try} would complain of this variable as a resource. */
    private boolean drawsWarning(Element variable) {
        if (!used.contains(variable) || closed.contains(variable)) {
            return true;
        }
        var type = (TypeElement) file.types.asElement(file.types.erasure(variable.asType()));
        // javac spares the interface itself.
        if (type.getQualifiedName().contentEquals("java.lang.AutoCloseable")) {
            return false;
        }
        List<ExecutableElement> closers = new ArrayList<>(ElementFilter.methodsIn(file.membersOf(type)));
        closers.removeIf(method -> !method.getSimpleName().contentEquals("close") || !method.getParameters().isEmpty());
        TypeMirror interrupted = type("java.lang.InterruptedException");
        return closers.stream()
                .filter(method -> closers.stream().noneMatch(other -> file.elements.overrides(other, method, type)))
                .flatMap(method -> method.getThrownTypes().stream())
                .anyMatch(thrown -> file.types.isSubtype(interrupted, file.types.erasure(thrown)));
    }

    @Override
    public Void visitCatch(CatchTree clause, Void unused) {
        int question = Draft.number(clause.getParameter().getName(), Draft.THROWN);
        if (question >= 0) {
            try {
                answerThrown(question, getCurrentPath().getParentPath());
            } catch (Refusal unknown) {
                // The wrapper stays.
            }
        }
        return super.visitCatch(clause, unused);
    }

    private void answerThrown(int question, TreePath wrapper) throws Refusal {
        TreePath place = wrapper;
        while (!(place.getLeaf() instanceof MethodTree)) {
            place = place.getParentPath();
        }
        var method = (ExecutableElement) file.trees.getElement(place);
        if (method == null) {
            return;
        }
        var block = new TreePath(wrapper, ((TryTree) wrapper.getLeaf()).getBlock());
        List<TypeMirror> thrown = new CheckedExceptions(file).thrownBy(block, method.getThrownTypes());
        TypeMirror exception = type("java.lang.Exception");
        if (thrown.size() > MAX_DECLARED && thrown.stream().allMatch(one -> file.types.isSubtype(one, exception))) {
            thrown = List.of(exception);
        }
        var writer = new TypeWriter(file, place);
        List<String> names = new ArrayList<>();
        for (TypeMirror one : thrown) {
            names.add(writer.write(one));
        }
        TypeMirror owner = method.getEnclosingElement().asType();
        boolean canName = !writer.hasWidened && thrown.stream().allMatch(one -> Visibility.canName(file, one, method));
        say(question, canName && file.errors.aboutHierarchy(owner) == null && !inherits(owner, method), names);
    }

    /** A method that overrides another may declare no more than that one. */
    private boolean inherits(TypeMirror type, ExecutableElement method) {
        for (TypeMirror supertype : file.types.directSupertypes(type)) {
            List<? extends Element> members = file.membersOf((TypeElement) file.types.asElement(supertype));
            if (members.stream().map(Element::getSimpleName).anyMatch(method.getSimpleName()::equals)) {
                return true;
            }
        }
        return false;
    }
}
