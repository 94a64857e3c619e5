import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/** Tells whether code may write a type that it has only got hold of so far. A doubt counts as no. */
final class Visibility {
    private Visibility() {}

    /** {@code user} is the declaration that would have the name. A deprecated class would draw a warning there. */
    static boolean canName(Attributed file, TypeMirror type, Element user) {
        if (type == null || type.getKind().isPrimitive() || type.getKind() == TypeKind.NONE) {
            return true;
        }
        switch (type.getKind()) {
            case ARRAY:
                return canName(file, ((ArrayType) type).getComponentType(), user);
            case WILDCARD:
                return canName(file, ((WildcardType) type).getExtendsBound(), user)
                        && canName(file, ((WildcardType) type).getSuperBound(), user);
            case TYPEVAR:
                return !TypeWriter.isCapture(type) && isInScope(file, ((TypeVariable) type).asElement(), user);
            case DECLARED:
                var declared = (DeclaredType) type;
                return isVisible(file, (TypeElement) declared.asElement(), user)
                        && canName(file, declared.getEnclosingType(), user)
                        && declared.getTypeArguments().stream().allMatch(argument -> canName(file, argument, user));
            default:
                return false;
        }
    }

    /** The nearest type parameter or member type of its name has to be the variable itself. */
    private static boolean isInScope(Attributed file, Element variable, Element user) {
        for (Element scope = user; scope != null; scope = scope.getEnclosingElement()) {
            List<Element> declared = new ArrayList<>();
            if (scope instanceof TypeElement) {
                declared.addAll(((TypeElement) scope).getTypeParameters());
                declared.addAll(ElementFilter.typesIn(file.membersOf((TypeElement) scope)));
            } else if (scope.getKind() == ElementKind.METHOD || scope.getKind() == ElementKind.CONSTRUCTOR) {
                declared.addAll(((ExecutableElement) scope).getTypeParameters());
            }
            declared.removeIf(other -> !other.getSimpleName().equals(variable.getSimpleName()));
            if (!declared.isEmpty()) {
                return declared.get(0).equals(variable);
            }
        }
        return false;
    }

    private static boolean isVisible(Attributed file, TypeElement type, Element user) {
        if (file.elements.isDeprecated(type) || !isOpenTo(file, type, user)) {
            return false;
        }
        if (type.getNestingKind() == NestingKind.MEMBER) {
            return isVisible(file, (TypeElement) type.getEnclosingElement(), user);
        }
        return type.getNestingKind() == NestingKind.TOP_LEVEL;
    }

    private static boolean isOpenTo(Attributed file, TypeElement type, Element user) {
        if (type.getModifiers().contains(Modifier.PRIVATE)) {
            return topLevelOf(type).equals(topLevelOf(user));
        }
        return type.getModifiers().contains(Modifier.PUBLIC)
                || file.elements.getPackageOf(type).equals(file.elements.getPackageOf(user));
    }

    private static Element topLevelOf(Element element) {
        boolean isTopLevel = element instanceof TypeElement
                && ((TypeElement) element).getNestingKind() == NestingKind.TOP_LEVEL;
        return isTopLevel ? element : topLevelOf(element.getEnclosingElement());
    }
}
