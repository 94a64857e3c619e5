import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Finds the final classes for which javac may infer a common supertype. For records, {@code Record} is part of it. */
final class Joins extends TreePathScanner<Void, Void> {
    private final Attributed file;
    /** The classes that meet in an expression, or in a type variable of a call. */
    private final Map<Object, Set<String>> meetings = new HashMap<>();

    Joins(Attributed file) {
        this.file = file;
    }

    void answer() {
        scan(file.unit, null);
        for (Set<String> classes : meetings.values()) {
            if (classes.size() > 1 && !classes.contains("")) {
                classes.forEach(name -> file.source.answer(0, "joined", List.of(name)));
            }
        }
    }

    /** The empty name stands for a class that is no record and won't be one. */
    private void add(Object meeting, TypeMirror type) {
        if (type != null && type.getKind() == TypeKind.DECLARED) {
            var element = (TypeElement) file.types.asElement(type);
            boolean mayBeRecord = element.getModifiers().contains(Modifier.FINAL)
                    && !element.getQualifiedName().toString().startsWith("java.");
            meetings.computeIfAbsent(meeting, key -> new TreeSet<>())
                    .add(mayBeRecord ? element.getQualifiedName().toString() : "");
        }
    }

    private TypeMirror typeOf(Tree child) {
        return file.trees.getTypeMirror(new TreePath(getCurrentPath(), child));
    }

    /** The kinds of a {@code switch} expression go by their names, since Java 11 lacks them. */
    @Override
    public Void scan(Tree tree, Void unused) {
        String parent = tree instanceof ExpressionTree ? getCurrentPath().getLeaf().getKind().name() : "";
        if (Set.of("RETURN", "YIELD", "CASE").contains(parent)) {
            for (Tree around : getCurrentPath()) {
                boolean isSwitch = around.getKind().name().equals("SWITCH_EXPRESSION");
                if (around instanceof LambdaExpressionTree || isSwitch) {
                    add(around, typeOf(tree));
                    break;
                }
            }
        }
        return super.scan(tree, unused);
    }

    @Override
    public Void visitConditionalExpression(ConditionalExpressionTree choice, Void unused) {
        add(choice, typeOf(choice.getTrueExpression()));
        add(choice, typeOf(choice.getFalseExpression()));
        return super.visitConditionalExpression(choice, unused);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        addArguments(call, call.getArguments());
        return super.visitMethodInvocation(call, unused);
    }

    @Override
    public Void visitNewClass(NewClassTree creation, Void unused) {
        addArguments(creation, creation.getArguments());
        return super.visitNewClass(creation, unused);
    }

    private void addArguments(Tree call, List<? extends ExpressionTree> arguments) {
        Element called = file.trees.getElement(getCurrentPath());
        if (!(called instanceof ExecutableElement)) {
            return;
        }
        var parameters = ((ExecutableElement) called).getParameters();
        for (int index = 0; index < arguments.size() && !parameters.isEmpty(); index++) {
            match(call, parameters.get(Math.min(index, parameters.size() - 1)).asType(), typeOf(arguments.get(index)));
        }
    }

    /** Follows a parameter's type and that of its argument down to the type variables. */
    private void match(Tree call, TypeMirror declared, TypeMirror given) {
        if (declared == null || given == null) {
            return;
        }
        if (declared.getKind() == TypeKind.TYPEVAR) {
            add(List.of(call, file.types.asElement(declared)), given);
        } else if (declared.getKind() == TypeKind.WILDCARD) {
            match(call, ((WildcardType) declared).getExtendsBound(), given);
        } else if (declared.getKind() == TypeKind.ARRAY) {
            match(call, ((ArrayType) declared).getComponentType(), given);
        } else if (declared.getKind() == TypeKind.DECLARED && given.getKind() == TypeKind.DECLARED) {
            List<? extends TypeMirror> own = ((DeclaredType) declared).getTypeArguments();
            List<? extends TypeMirror> others = ((DeclaredType) given).getTypeArguments();
            for (int index = 0; index < Math.min(own.size(), others.size()); index++) {
                match(call, own.get(index), others.get(index));
            }
        }
    }
}
