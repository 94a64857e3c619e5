import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Finds the types of a file's {@code val} and {@code var} variables. */
final class Variables extends TreePathScanner<Void, Void> {
    private static final Set<TypeKind> PLAIN_KINDS = Set.of(TypeKind.ARRAY, TypeKind.DECLARED, TypeKind.TYPEVAR);

    private final Attributed file;
    /** The variables whose written type is wider than their value's, with their questions. */
    private final Map<Element, Integer> widened = new HashMap<>();
    private boolean hasAnswered;
    private boolean hasWidened;

    Variables(Attributed file) {
        this.file = file;
    }

    /** Returns whether it found any. */
    boolean answer() {
        scan(file.unit, null);
        return hasAnswered;
    }

    boolean needsAnotherLook() {
        return file.hasOpenQuestions() || hasWidened || !widened.isEmpty();
    }

    @Override
    public Void visitVariable(VariableTree variable, Void unused) {
        Tree written = variable.getType();
        CharSequence typeName = written instanceof IdentifierTree ? ((IdentifierTree) written).getName() : "";
        int question = Draft.number(typeName, Draft.VAL);
        if (question >= 0) {
            try {
                Inferred inferred = infer(getCurrentPath());
                inferred.answer(file.source, question, file.start(written), file.end(written));
                hasAnswered = true;
                hasWidened |= inferred.isWidened;
            } catch (Refusal refusal) {
                file.leaveOpen(question, refusal);
            }
        } else if (written != null && file.source.numberAt(file.end(written)) >= 0) {
            widened.put(file.trees.getElement(getCurrentPath()), file.source.numberAt(file.end(written)));
        }
        return super.visitVariable(variable, unused);
    }

    Inferred infer(TreePath variable) throws Refusal {
        var writer = new TypeWriter(file, variable);
        TypeMirror type = typeOf(variable);
        String written = writer.write(type);
        return new Inferred(written, writer.hasWidened, !writer.hasWidened && isInferredAlike(variable, type));
    }

    /** Whether Java's {@code var} gives the variable the type that Lombok's own inference gives it. */
    private static boolean isInferredAlike(TreePath variable, TypeMirror type) {
        TreePath value = ErrorScanner.valueOf(variable);
        boolean isPlain = type.getKind().isPrimitive() || PLAIN_KINDS.contains(type.getKind());
        return isPlain && !TypeWriter.isCapture(type) && typedPart(value).getLeaf() == unwrapped(value).getLeaf();
    }

    private TypeMirror typeOf(TreePath variable) throws Refusal {
        TypeMirror type = file.certainType(typedPart(ErrorScanner.valueOf(variable)));
        if (type.getKind() == TypeKind.VOID) {
            throw Refusal.misuse("its initializer has no value");
        }
        if (!(variable.getParentPath().getLeaf() instanceof EnhancedForLoopTree)) {
            return type;
        }
        TypeMirror element = elementOf(type);
        if (element == null) {
            Refusal refusal = file.errors.aboutHierarchy(type);
            throw refusal != null ? refusal : Refusal.misuse("`" + type + "` is neither an array nor `Iterable`");
        }
        return element;
    }

    /** A lambda has no type of its own, so in a conditional it gets that of the other branch. */
    private static TreePath typedPart(TreePath written) {
        TreePath value = unwrapped(written);
        if (value.getLeaf() instanceof ConditionalExpressionTree) {
            var conditional = (ConditionalExpressionTree) value.getLeaf();
            TreePath first = typedPart(new TreePath(value, conditional.getTrueExpression()));
            TreePath second = typedPart(new TreePath(value, conditional.getFalseExpression()));
            return isFunction(first) ? second : isFunction(second) ? first : value;
        }
        return value;
    }

    private static TreePath unwrapped(TreePath value) {
        if (value.getLeaf() instanceof ParenthesizedTree) {
            return unwrapped(new TreePath(value, ((ParenthesizedTree) value.getLeaf()).getExpression()));
        }
        return value;
    }

    private static boolean isFunction(TreePath value) {
        return value.getLeaf() instanceof LambdaExpressionTree || value.getLeaf() instanceof MemberReferenceTree;
    }

    private TypeMirror elementOf(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return ((ArrayType) type).getComponentType();
        }
        if (type.getKind() == TypeKind.TYPEVAR) {
            return elementOf(((TypeVariable) type).getUpperBound());
        }
        if (type.getKind() != TypeKind.DECLARED && type.getKind() != TypeKind.INTERSECTION) {
            return null;
        }
        if (((TypeElement) ((DeclaredType) type).asElement()).getQualifiedName().contentEquals("java.lang.Iterable")) {
            List<? extends TypeMirror> arguments = ((DeclaredType) type).getTypeArguments();
            return arguments.isEmpty() ? file.elements.getTypeElement("java.lang.Object").asType() : arguments.get(0);
        }
        for (TypeMirror supertype : file.types.directSupertypes(type)) {
            TypeMirror element = elementOf(supertype);
            if (element != null) {
                return element;
            }
        }
        return null;
    }

    /** Refuses a variable that needs its value's own type, which only Java's {@code var} can give it. */
    void checkUses() {
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitVariable(VariableTree variable, Void unused) {
                if (ErrorScanner.valueOf(getCurrentPath()) != null) {
                    check(getCurrentPath(), ErrorScanner.valueOf(getCurrentPath()).getLeaf());
                }
                return super.visitVariable(variable, unused);
            }

            @Override
            public Void visitIdentifier(IdentifierTree identifier, Void unused) {
                Tree parent = getCurrentPath().getParentPath().getLeaf();
                check(getCurrentPath(), parent instanceof MemberSelectTree ? parent : identifier);
                return null;
            }
        }.scan(file.unit, null);
    }

    private void check(TreePath mention, Tree use) {
        Element variable = file.trees.getElement(mention);
        if (variable != null && widened.containsKey(variable) && file.errorAt(use) != null
                && file.errors.aboutHierarchy(variable.asType()) == null) {
            String cause = "Java has no name for the type of `" + variable + "`, and the nearest, `"
                    + variable.asType() + "`, doesn't suit the code";
            file.source.refuse(widened.remove(variable), Refusal.misuse(cause));
        }
    }

    /** The type that Lombok gives a variable. */
    static final class Inferred {
        final String type;
        final boolean isWidened;
        final boolean suitsVar;

        Inferred(String type, boolean isWidened, boolean suitsVar) {
            this.type = type;
            this.isWidened = isWidened;
            this.suitsVar = suitsVar;
        }

        /** It also takes the place of the marker between these positions. */
        void answer(Source source, int question, int start, int end) {
            source.answer(question, "type", List.of(type, String.valueOf(suitsVar)));
            source.replace(start, end, isWidened ? type + Draft.COMMENT + question + "*/" : type);
        }
    }
}
