import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Name;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;

/** The head of a forwarding method, as the delegating class has to write it. */
final class Signature {
    private final String name;
    private final String returnType;
    private final List<String> foundNames;
    private final List<String> traits = new ArrayList<>();
    private final List<String> typeParameters = new ArrayList<>();
    private final List<String> parameters = new ArrayList<>();
    private final List<String> thrown = new ArrayList<>();

    /** {@code type} is that of {@code method} as a member of the delegate. */
    Signature(Attributed file, TreePath place, ExecutableElement method, ExecutableType type, boolean overrides,
            List<String> foundNames) throws Refusal {
        this.foundNames = foundNames;
        var writer = new TypeWriter(file, place);
        name = method.getSimpleName().toString();
        returnType = writer.write(type.getReturnType());
        for (TypeVariable variable : type.getTypeVariables()) {
            typeParameters.add(writer.write(variable) + bounds(variable.getUpperBound(), writer));
        }
        List<? extends TypeMirror> types = type.getParameterTypes();
        for (int i = 0; i < types.size(); i++) {
            parameters.add(writer.write(types.get(i)) + " " + method.getParameters().get(i).getSimpleName());
        }
        for (TypeMirror exception : type.getThrownTypes()) {
            thrown.add(writer.write(exception));
        }
        requireDistinctNames(writer.typeVariables, type);
        addTrait("overrides", overrides);
        addTrait("deprecated", file.elements.isDeprecated(method));
        addTrait("varargs", method.isVarArgs());
        addTrait("warns:unchecked", method.isVarArgs() && !isReifiable(types.get(types.size() - 1)));
        addTrait("warns:rawtypes", writer.hasRawType);
    }

    private static String bounds(TypeMirror upper, TypeWriter writer) throws Refusal {
        boolean isIntersection = upper.getKind() == TypeKind.INTERSECTION;
        List<String> bounds = new ArrayList<>();
        for (TypeMirror bound : isIntersection ? ((IntersectionType) upper).getBounds() : List.of(upper)) {
            bounds.add(writer.write(bound));
        }
        return upper.toString().equals("java.lang.Object") ? "" : " extends " + String.join(" & ", bounds);
    }

    private void requireDistinctNames(Set<Element> used, ExecutableType type) throws Refusal {
        Set<Element> own = type.getTypeVariables().stream().map(TypeVariable::asElement).collect(Collectors.toSet());
        Set<Name> ownNames = own.stream().map(Element::getSimpleName).collect(Collectors.toSet());
        for (Element variable : used) {
            if (!own.contains(variable) && ownNames.contains(variable.getSimpleName())) {
                throw Refusal.misuse("both the class and `" + name + "` have a type parameter `" + variable + "`");
            }
        }
    }

    private static boolean isReifiable(TypeMirror type) {
        if (type.getKind() == TypeKind.ARRAY) {
            return isReifiable(((ArrayType) type).getComponentType());
        }
        if (type.getKind() != TypeKind.DECLARED) {
            return type.getKind() != TypeKind.TYPEVAR;
        }
        return ((DeclaredType) type).getTypeArguments().stream()
                .allMatch(argument -> argument instanceof WildcardType && argument.toString().equals("?"));
    }

    private void addTrait(String trait, boolean applies) {
        if (applies) {
            traits.add(trait);
        }
    }

    List<String> fields() {
        return List.of(name, returnType, String.join(";", traits), String.join(";", typeParameters),
                String.join(";", parameters), String.join(";", thrown), String.join(";", foundNames));
    }

    /** Enough for javac to resolve calls. */
    String declaration() {
        String list = String.join(", ", parameters);
        return "public " + (typeParameters.isEmpty() ? "" : "<" + String.join(", ", typeParameters) + "> ")
                + returnType + " " + name
                + "(" + (traits.contains("varargs") ? list.replaceFirst("\\[]( \\S+)$", "...$1") : list) + ")"
                + (thrown.isEmpty() ? "" : " throws " + String.join(", ", thrown)) + " {}\n";
    }
}
