import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.tools.Diagnostic;

/**
 * Finds reasons not to trust a type. After an error javac carries on with a guess, such as the first overload, so a
 * type counts only if no error bears on it. Each method returns null where none does.
 */
final class ErrorScanner {
    /** A method of this name stands in a class whose delegated methods are unknown. */
    static final String INCOMPLETE = "unlombok$incomplete";

    private final Attributed file;
    private final Set<Tree> unsettledCalls = new HashSet<>();
    private final Map<Element, Refusal> aboutVariables = new HashMap<>();
    private final Map<Element, Refusal> aboutClasses = new HashMap<>();
    private Map<Element, TreePath> inferredVariables;

    ErrorScanner(Attributed file) {
        this.file = file;
    }

    /** The call may have another target in the next round. */
    void unsettle(MethodInvocationTree call) {
        unsettledCalls.add(call);
    }

    Refusal about(TreePath expression) {
        return new Search().scan(expression.getLeaf(), expression.getParentPath());
    }

    /** About the classes that a type names. */
    Refusal aboutNames(TypeMirror type) {
        List<TypeMirror> parts = new ArrayList<>();
        switch (type == null ? TypeKind.NONE : type.getKind()) {
            case ERROR:
                String name = type.toString().replaceFirst("<.*", "");
                boolean isName = !name.isEmpty() && !name.startsWith(Draft.VAL);
                return isName ? Refusal.missingType(file.imported(name).orElse(name)) : file.firstError();
            case ARRAY:
                return aboutNames(((ArrayType) type).getComponentType());
            case WILDCARD:
                parts.add(((WildcardType) type).getExtendsBound());
                parts.add(((WildcardType) type).getSuperBound());
                break;
            case DECLARED:
                parts.addAll(((DeclaredType) type).getTypeArguments());
                break;
            default:
                break;
        }
        return parts.stream().map(this::aboutNames).reduce(null, Refusal::weightier);
    }

    /** About a type's supertypes and methods. */
    Refusal aboutHierarchy(TypeMirror type) {
        switch (type == null ? TypeKind.NONE : type.getKind()) {
            case ERROR:
                return aboutNames(type);
            case ARRAY:
                return aboutHierarchy(((ArrayType) type).getComponentType());
            case TYPEVAR:
                return aboutHierarchy(((TypeVariable) type).getUpperBound());
            case INTERSECTION:
                return aboutHierarchies(((IntersectionType) type).getBounds());
            case DECLARED:
                return aboutClass((TypeElement) ((DeclaredType) type).asElement());
            default:
                return null;
        }
    }

    private Refusal aboutHierarchies(List<? extends TypeMirror> types) {
        return types.stream().map(this::aboutHierarchy).reduce(null, Refusal::weightier);
    }

    private Refusal aboutClass(TypeElement type) {
        if (!aboutClasses.containsKey(type)) {
            aboutClasses.put(type, null);
            Refusal refusal = aboutHierarchy(type.getSuperclass());
            refusal = Refusal.weightier(refusal, aboutHierarchies(type.getInterfaces()));
            if (type.getEnclosedElements().stream().map(Element::getSimpleName).anyMatch(INCOMPLETE::contentEquals)) {
                refusal = Refusal.unresolved("the methods that `" + type + "` delegates are unknown");
            }
            aboutClasses.put(type, refusal);
        }
        return aboutClasses.get(type);
    }

    /** About what a variable without a written type takes its type from. */
    private Refusal aboutVariable(Element variable) {
        TreePath path = inferredVariables().get(variable);
        if (path != null && !aboutVariables.containsKey(variable)) {
            aboutVariables.put(variable, null);
            TreePath value = valueOf(path);
            aboutVariables.put(variable, value != null ? about(value) : aboutLambda(path.getParentPath()));
        }
        return aboutVariables.get(variable);
    }

    /** A variable's initializer or what its loop runs over, if it has either. */
    static TreePath valueOf(TreePath variable) {
        Tree initializer = ((VariableTree) variable.getLeaf()).getInitializer();
        TreePath parent = variable.getParentPath();
        if (parent.getLeaf() instanceof EnhancedForLoopTree) {
            return new TreePath(parent, ((EnhancedForLoopTree) parent.getLeaf()).getExpression());
        }
        return initializer == null ? null : new TreePath(variable, initializer);
    }

    /** A lambda's parameters get their types from the calls around it: their receivers and their other arguments. */
    private Refusal aboutLambda(TreePath lambda) {
        Refusal refusal = null;
        for (TreePath inner = lambda; inner.getLeaf() instanceof ExpressionTree; inner = inner.getParentPath()) {
            TreePath outer = inner.getParentPath();
            if (outer.getLeaf() instanceof LambdaExpressionTree || outer.getLeaf() instanceof MemberSelectTree) {
                break;
            }
            if (outer.getLeaf() instanceof NewClassTree) {
                var creation = (NewClassTree) outer.getLeaf();
                refusal = Refusal.weightier(refusal, aboutOthers(inner, creation.getArguments()));
            } else if (outer.getLeaf() instanceof MethodInvocationTree) {
                var call = (MethodInvocationTree) outer.getLeaf();
                refusal = Refusal.weightier(refusal, aboutSettling(call));
                if (call.getMethodSelect() instanceof MemberSelectTree) {
                    refusal = Refusal.weightier(refusal, about(receiverOf(outer)));
                }
                refusal = Refusal.weightier(refusal, aboutOthers(inner, call.getArguments()));
            }
        }
        return refusal;
    }

    /** A later argument that waits for its own parameters' types has no say, and may be waiting for this one. */
    private Refusal aboutOthers(TreePath argument, List<? extends ExpressionTree> arguments) {
        Refusal refusal = null;
        int position = arguments.indexOf(argument.getLeaf());
        for (int other = 0; other < arguments.size(); other++) {
            var path = new TreePath(argument.getParentPath(), arguments.get(other));
            if (other < position || (other > position && !hasInferredParameter(path))) {
                refusal = Refusal.weightier(refusal, about(path));
            }
        }
        return refusal;
    }

    /** Whether a lambda in the expression has a parameter without a written type. */
    private boolean hasInferredParameter(TreePath expression) {
        return Boolean.TRUE.equals(new TreePathScanner<Boolean, Void>() {
            @Override
            public Boolean visitLambdaExpression(LambdaExpressionTree lambda, Void unused) {
                return lambda.getParameters().stream().anyMatch(ErrorScanner.this::lacksWrittenType);
            }

            @Override
            public Boolean reduce(Boolean one, Boolean other) {
                return Boolean.TRUE.equals(one) || Boolean.TRUE.equals(other);
            }
        }.scan(expression, null));
    }

    private boolean lacksWrittenType(VariableTree variable) {
        return variable.getType() == null || file.end(variable.getType()) <= file.start(variable.getType());
    }

    /** For a call that has one. */
    static TreePath receiverOf(TreePath call) {
        var select = (MemberSelectTree) ((MethodInvocationTree) call.getLeaf()).getMethodSelect();
        return new TreePath(new TreePath(call, select), select.getExpression());
    }

    private Refusal aboutSettling(Tree call) {
        return unsettledCalls.contains(call) ? Refusal.unresolved("it rests on a call whose target is unknown") : null;
    }

    boolean isInferred(Element variable) {
        return inferredVariables().containsKey(variable);
    }

    private Map<Element, TreePath> inferredVariables() {
        if (inferredVariables == null) {
            inferredVariables = new HashMap<>();
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitVariable(VariableTree variable, Void unused) {
                    if (lacksWrittenType(variable)) {
                        inferredVariables.put(file.trees.getElement(getCurrentPath()), getCurrentPath());
                    }
                    return super.visitVariable(variable, unused);
                }
            }.scan(file.unit, null);
            inferredVariables.remove(null);
        }
        return inferredVariables;
    }

    /** Goes through the parts of an expression that bear on its type. Its parameter is the path of the parent. */
    private final class Search extends TreeScanner<Refusal, TreePath> {
        @Override
        public Refusal scan(Tree tree, TreePath parent) {
            if (tree == null || tree instanceof ClassTree) {
                return null;
            }
            var path = new TreePath(parent, tree);
            Refusal inner = tree.accept(this, path);
            // javac names the type of a failed expression after anything at hand, so only the innermost counts.
            return inner != null || !(tree instanceof ExpressionTree) ? inner : aboutItself(path);
        }

        private Refusal aboutItself(TreePath path) {
            Tree tree = path.getLeaf();
            Diagnostic<?> error = file.errorAt(tree);
            TypeMirror type = file.trees.getTypeMirror(path);
            Tree parent = path.getParentPath().getLeaf();
            boolean isCalled = parent instanceof MethodInvocationTree
                    && ((MethodInvocationTree) parent).getMethodSelect() == tree;
            if (!isCalled) {
                Refusal refusal = Refusal.weightier(aboutSettling(tree), aboutNames(type));
                return refusal != null || error == null ? refusal : said(error);
            }
            if (error != null) {
                return said(error);
            }
            if (type == null || type.getKind() != TypeKind.ERROR) {
                return type instanceof ExecutableType ? aboutNames(((ExecutableType) type).getReturnType()) : null;
            }
            Element method = file.trees.getElement(path);
            Refusal missing = method instanceof ExecutableElement
                    ? aboutNames(((ExecutableElement) method).getReturnType()) : null;
            return missing != null ? missing : Refusal.unresolved("javac can't resolve a call in it");
        }

        private Refusal said(Diagnostic<?> error) {
            return Refusal.unresolved("javac says: " + error.getMessage(Locale.ROOT).replace("\n", ";"));
        }

        @Override
        public Refusal reduce(Refusal later, Refusal earlier) {
            return Refusal.weightier(earlier, later);
        }

        @Override
        public Refusal visitIdentifier(IdentifierTree identifier, TreePath path) {
            return aboutVariable(file.trees.getElement(path));
        }

        @Override
        public Refusal visitTypeCast(TypeCastTree cast, TreePath path) {
            return scan(cast.getType(), path);
        }

        @Override
        public Refusal visitNewClass(NewClassTree creation, TreePath path) {
            Tree type = creation.getIdentifier();
            boolean isDiamond = type instanceof ParameterizedTypeTree
                    && ((ParameterizedTypeTree) type).getTypeArguments().isEmpty();
            Refusal refusal =
                    isDiamond ? null : reduce(scan(type, path), scan(creation.getEnclosingExpression(), path));
            boolean isSettled = !isDiamond && refusal == null && aboutItself(path) == null;
            return isSettled ? null : super.visitNewClass(creation, path);
        }

        @Override
        public Refusal visitMethodInvocation(MethodInvocationTree call, TreePath path) {
            var select = new TreePath(path, call.getMethodSelect());
            Element method = file.trees.getElement(select);
            if (!(method instanceof ExecutableElement) || aboutItself(select) != null) {
                return super.visitMethodInvocation(call, path);
            }
            Refusal aboutTarget = scan(call.getMethodSelect(), path);
            if (aboutTarget != null || call.getArguments().isEmpty()) {
                return aboutTarget;
            }
            TypeMirror owner = method.getEnclosingElement().asType();
            if (select.getLeaf() instanceof MemberSelectTree) {
                owner = file.trees.getTypeMirror(receiverOf(path));
            }
            var target = (ExecutableElement) method;
            Refusal refusal = fitsExactly(path, target) ? null : aboutHierarchy(owner);
            if (target.getTypeParameters().isEmpty() && !hasRival(owner, target)) {
                return refusal;
            }
            for (Tree argument : call.getArguments()) {
                refusal = Refusal.weightier(refusal, scan(argument, path));
                if (refusal == null) {
                    refusal = aboutHierarchy(file.trees.getTypeMirror(new TreePath(path, argument)));
                }
            }
            return refusal;
        }

        /** Then no overload in an unknown supertype can fit better. */
        private boolean fitsExactly(TreePath path, ExecutableElement method) {
            var arguments = ((MethodInvocationTree) path.getLeaf()).getArguments();
            boolean fits = arguments.size() == method.getParameters().size();
            for (int i = 0; fits && i < arguments.size(); i++) {
                TypeMirror type = file.trees.getTypeMirror(new TreePath(path, arguments.get(i)));
                fits = type != null && file.types.isSameType(type, method.getParameters().get(i).asType());
            }
            return fits;
        }

        /** Whether other arguments could select an overload with another result. */
        private boolean hasRival(TypeMirror owner, ExecutableElement method) {
            if (owner == null || owner.getKind() != TypeKind.DECLARED) {
                return true;
            }
            return file.membersOf((TypeElement) file.types.asElement(owner)).stream()
                    .filter(member -> member instanceof ExecutableElement)
                    .filter(member -> member.getSimpleName().equals(method.getSimpleName()))
                    .map(rival -> ((ExecutableElement) rival).getReturnType())
                    .anyMatch(result -> !file.types.isSameType(result, method.getReturnType()));
        }
    }
}
