import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Says on which class each marked getter is called, and what each class inherits. A doubt gives no answer. */
final class RecordQuestions extends TreePathScanner<Void, Void> {
    private final Attributed file;

    RecordQuestions(Attributed file) {
        this.file = file;
    }

    void answer() {
        if (file.source.text().contains(Draft.CLASSES)) {
            new Joins(file).answer();
            scan(file.unit, null);
        }
    }

    /** Gives the number in the marker before the name that ends a tree, or -1. */
    private int questionAt(Tree tree, CharSequence name) {
        String text = file.source.text();
        int end = file.end(tree) - name.length() - "*/".length();
        int start = end > 0 && text.startsWith("*/", end) ? text.lastIndexOf("/*", end) : -1;
        return start < 0 ? -1 : Draft.number(text.substring(start, end), Draft.RECEIVER);
    }

    private String nameOf(TypeMirror type) {
        Element element = type.getKind() == TypeKind.NONE ? null : file.types.asElement(file.types.erasure(type));
        return element instanceof TypeElement ? ((TypeElement) element).getQualifiedName().toString() : "";
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, Void unused) {
        answerReceiver(questionAt(select, select.getIdentifier()), select.getExpression());
        return super.visitMemberSelect(select, unused);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
        int question = questionAt(reference, reference.getName());
        answerReceiver(question, reference.getQualifierExpression());
        TypeMirror target = file.trees.getTypeMirror(getCurrentPath());
        TypeMirror serializable = file.elements.getTypeElement("java.io.Serializable").asType();
        boolean isKnown = target != null && target.getKind() != TypeKind.ERROR;
        if (question >= 0 && isKnown && file.types.isAssignable(target, serializable)) {
            file.source.answer(question, "serializable-reference", List.of());
        }
        return super.visitMemberReference(reference, unused);
    }

    private void answerReceiver(int question, Tree receiver) {
        var path = new TreePath(getCurrentPath(), receiver);
        TypeMirror type = question < 0 ? null : file.trees.getTypeMirror(path);
        if (type == null) {
            return;
        }
        Element named = file.trees.getElement(path);
        boolean isDeclared = receiver instanceof IdentifierTree && (named instanceof VariableElement
                ? !file.errors.isInferred(named) : Character.isUpperCase(receiver.toString().charAt(0)));
        if (type.getKind() != TypeKind.ERROR && (isDeclared || file.errors.about(path) == null)) {
            file.source.answer(question, "receiver", List.of(nameOf(type)));
        } else if (isDeclared) {
            String written = (named instanceof VariableElement ? named.asType() : receiver).toString();
            if (written.matches("[\\w.$]+(<.*>)?") && !written.startsWith(Draft.VAL)) {
                file.source.answer(question, "missing-receiver", List.of(written.replaceFirst("<.*", "")));
            }
        }
    }

    /** In a nested class, the new name could mean another method. */
    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        int question = questionAt(identifier, identifier.getName());
        Element method = question < 0 ? null : file.trees.getElement(getCurrentPath());
        if (method instanceof ExecutableElement) {
            TreePath around = getCurrentPath();
            while (!(around.getLeaf() instanceof ClassTree)) {
                around = around.getParentPath();
            }
            var nearest = (TypeElement) file.trees.getElement(around);
            if (file.membersOf(nearest).contains(method)) {
                file.source.answer(question, "receiver", List.of(nameOf(nearest.asType())));
            }
        }
        return null;
    }

    @Override
    public Void visitClass(ClassTree tree, Void unused) {
        var type = (TypeElement) file.trees.getElement(getCurrentPath());
        if (type != null) {
            String isSerializable = file.errors.aboutHierarchy(type.asType()) != null
                    ? "" : String.valueOf(file.isSerializable(type));
            List<String> methods = new ArrayList<>();
            addMethodsOfInterfaces(type, methods);
            file.source.answer(0, "class", List.of(
                    nameOf(type.asType()), nameOf(type.getSuperclass()), isSerializable, String.join(";", methods)));
        }
        return super.visitClass(tree, unused);
    }

    private void addMethodsOfInterfaces(TypeElement type, List<String> names) {
        for (TypeMirror supertype : type.getInterfaces()) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                var inherited = (TypeElement) file.types.asElement(supertype);
                ElementFilter.methodsIn(file.membersOf(inherited)).stream()
                        .filter(method -> method.getParameters().isEmpty())
                        .filter(method -> !method.getModifiers().contains(Modifier.STATIC))
                        .forEach(method -> names.add(method.getSimpleName().toString()));
            }
        }
    }
}
