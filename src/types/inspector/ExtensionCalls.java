import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/**
 * Finds the calls that go to an extension method. The parameters of a marker have the types that provide them, and
 * are named {@code fallback...} where real methods go first.
 */
final class ExtensionCalls extends TreePathScanner<Void, Void> {
    private final Attributed file;
    /** Those in force, in the order in which they are tried. */
    private final List<Extension> extensions = new ArrayList<>();
    private Element enclosingClass;

    ExtensionCalls(Attributed file) {
        this.file = file;
    }

    void answer() {
        scan(file.unit, null);
    }

    @Override
    public Void visitClass(ClassTree type, Void unused) {
        int outerCount = extensions.size();
        Element outerClass = enclosingClass;
        enclosingClass = file.trees.getElement(getCurrentPath());
        for (Tree member : type.getMembers()) {
            CharSequence name = member instanceof MethodTree ? ((MethodTree) member).getName() : "";
            int question = Draft.number(name, Draft.EXTENSION);
            if (question >= 0) {
                var marker = new TreePath(getCurrentPath(), member);
                addExtensions(question, (ExecutableElement) file.trees.getElement(marker));
            }
        }
        super.visitClass(type, unused);
        extensions.subList(outerCount, extensions.size()).clear();
        enclosingClass = outerClass;
        return null;
    }

    private void addExtensions(int question, ExecutableElement marker) {
        if (marker == null) {
            file.leaveOpen(question, Refusal.unresolved("an error nearby keeps javac from looking at its class"));
            return;
        }
        file.source.answer(question, "done", List.of());
        for (VariableElement parameter : marker.getParameters()) {
            Element provider = file.types.asElement(parameter.asType());
            if (parameter.asType().getKind() == TypeKind.ERROR) {
                file.leaveOpen(question, file.errors.aboutNames(parameter.asType()));
            } else if (provider != null && provider.getKind().isClass()) {
                boolean isFallback = parameter.getSimpleName().toString().startsWith("fallback");
                ElementFilter.methodsIn(provider.getEnclosedElements()).stream()
                        .filter(this::isExtension)
                        .forEach(method -> extensions.add(new Extension(question, method, isFallback)));
            }
        }
    }

    private boolean isExtension(ExecutableElement method) {
        boolean isPublic = method.getModifiers().contains(Modifier.PUBLIC);
        boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
        boolean isVisible = isPublic || file.quirks.contains("ExtendsWithHiddenMethods");
        return isStatic && isVisible && !method.getParameters().isEmpty();
    }

    /** Like Lombok, this decides on the receiver's calls first, and on the arguments' last. */
    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        scan(call.getMethodSelect(), unused);
        if (call.getMethodSelect() instanceof MemberSelectTree) {
            decide(call, (MemberSelectTree) call.getMethodSelect());
        }
        return scan(call.getArguments(), unused);
    }

    private void decide(MethodInvocationTree call, MemberSelectTree select) {
        List<Extension> named = extensions.stream()
                .filter(extension -> extension.method.getSimpleName().equals(select.getIdentifier()))
                .filter(extension -> !extension.method.getEnclosingElement().equals(enclosingClass))
                .collect(Collectors.toList());
        var receiver = ErrorScanner.receiverOf(getCurrentPath());
        if (named.isEmpty() || !isValue(receiver)) {
            return;
        }
        int number = file.source.numberAt(file.end(select));
        try {
            TypeMirror type = file.certainType(receiver);
            for (Extension extension : named) {
                if (accepts(extension.method, type) && (!extension.isFallback || failsAsWritten(call, type))) {
                    redirect(call, select, extension, number);
                    return;
                }
            }
        } catch (Refusal refusal) {
            file.errors.unsettle(call);
            file.leaveOpen(named.get(0).question, refusal.atCall(number));
        }
    }

    private boolean isValue(TreePath receiver) {
        Tree tree = receiver.getLeaf();
        if (!(tree instanceof IdentifierTree || tree instanceof MemberSelectTree)) {
            return true;
        }
        Element named = file.trees.getElement(receiver);
        if (named instanceof VariableElement) {
            return !tree.toString().matches("this|(.*\\.)?super");
        }
        // An import shows that a name is a type, even if that can't be found.
        boolean isUnknown = named == null || named.asType().getKind() == TypeKind.ERROR;
        return isUnknown && !(tree instanceof IdentifierTree && file.imported(tree.toString()).isPresent());
    }

    private boolean accepts(ExecutableElement method, TypeMirror receiver) throws Refusal {
        TypeMirror parameter = file.types.erasure(method.getParameters().get(0).asType());
        Refusal refusal = file.errors.aboutNames(parameter);
        boolean accepts = refusal == null && file.types.isAssignable(receiver, parameter);
        if (refusal == null && !accepts) {
            refusal = file.errors.aboutHierarchy(receiver);
        }
        if (refusal != null) {
            throw refusal;
        }
        return accepts;
    }

    private boolean failsAsWritten(MethodInvocationTree call, TypeMirror receiver) throws Refusal {
        TypeMirror type = file.trees.getTypeMirror(getCurrentPath());
        Diagnostic<?> error = file.errorAt(call.getMethodSelect());
        if (error == null && type != null && type.getKind() != TypeKind.ERROR) {
            return false;
        }
        Refusal refusal = file.errors.aboutHierarchy(receiver);
        if (refusal != null) {
            throw refusal;
        }
        // An extension call among the arguments fails the call too, unless Lombok has replaced it first.
        boolean argumentsComeFirst = file.quirks.contains("ExtendsArgumentsFirst");
        if (hasMethod(receiver, ((MemberSelectTree) call.getMethodSelect()).getIdentifier())) {
            refusal = file.errors.about(getCurrentPath());
            if (refusal != null && (refusal.lacksType || (argumentsComeFirst && error == null))) {
                throw refusal;
            }
        }
        return true;
    }

    private boolean hasMethod(TypeMirror receiver, Name name) {
        if (receiver.getKind() != TypeKind.DECLARED) {
            return !receiver.getKind().isPrimitive();
        }
        return file.membersOf((TypeElement) file.types.asElement(receiver)).stream()
                .anyMatch(member -> member.getSimpleName().equals(name));
    }

    private void redirect(MethodInvocationTree call, MemberSelectTree select, Extension extension, int number)
            throws Refusal {
        var provider = (TypeElement) extension.method.getEnclosingElement();
        Name method = select.getIdentifier();
        if (number < 0) {
            throw Refusal.unsupported("a generated call of `" + method + "` would go to `" + provider + "`");
        }
        String name = qualifier(provider);
        file.source.answer(extension.question, "call", List.of(String.valueOf(number), name));
        file.errors.unsettle(call);

        String text = file.source.text();
        String typeArguments = call.getTypeArguments().stream()
                .map(argument -> text.substring(file.start(argument), file.end(argument)))
                .collect(Collectors.joining(", "));
        ExpressionTree receiver = select.getExpression();
        String target = name + "." + (typeArguments.isEmpty() ? "" : "<" + typeArguments + ">") + method;
        file.source.replace(file.start(receiver), file.start(receiver), target + "(");
        if (call.getArguments().isEmpty()) {
            file.source.replace(file.end(receiver), file.end(call), ")");
        } else {
            file.source.replace(file.end(receiver), file.start(call.getArguments().get(0)), ", ");
        }
    }

    /** The shortest name of the class that no variable obscures at the current call. */
    private String qualifier(TypeElement provider) throws Refusal {
        var variables = new VisibleVariables(file, getCurrentPath());
        String qualified = provider.getQualifiedName().toString();
        // Lombok writes the qualified name.
        if (variables.obscure(qualified) || isBehindField(provider)) {
            throw Refusal.misuse("a variable hides the name of `" + qualified + "` from this call");
        }
        var writer = new TypeWriter(file, getCurrentPath());
        String members = "";
        for (Element type = provider; type instanceof TypeElement; type = type.getEnclosingElement()) {
            String name = writer.name((TypeElement) type);
            if (!variables.obscure(TypeWriter.imported(name))) {
                return name + members;
            }
            members = "." + type.getSimpleName() + members;
        }
        return qualified;
    }

    /** After a dot, a field goes before a member type of the same name. */
    private boolean isBehindField(Element type) {
        Element outer = type.getEnclosingElement();
        if (!(outer instanceof TypeElement)) {
            return false;
        }
        return isBehindField(outer) || ElementFilter.fieldsIn(file.membersOf((TypeElement) outer)).stream()
                .anyMatch(field -> field.getSimpleName().equals(type.getSimpleName()));
    }

    private static final class Extension {
        final int question;
        final ExecutableElement method;
        final boolean isFallback;

        Extension(int question, ExecutableElement method, boolean isFallback) {
            this.question = question;
            this.method = method;
            this.isFallback = isFallback;
        }
    }
}
