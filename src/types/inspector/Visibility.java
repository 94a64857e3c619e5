import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Tells whether code may write a type that it has only got hold of so far. A doubt counts as no. */
final class Visibility {
    private Visibility() {}

    /** {@code user} is the declaration that would have the name. A deprecated class would draw a warning there. */
    static boolean canName(Attributed file, TypeMirror type, Element user) {
        if (type == null || type.getKind().isPrimitive()) {
            return true;
        }
        switch (type.getKind()) {
            case ARRAY:
                return canName(file, ((ArrayType) type).getComponentType(), user);
            case WILDCARD:
                return canName(file, ((WildcardType) type).getExtendsBound(), user)
                        && canName(file, ((WildcardType) type).getSuperBound(), user);
            case TYPEVAR:
                return !TypeWriter.isCapture(type);
            case DECLARED:
                var declared = (DeclaredType) type;
                return isVisible(file, (TypeElement) declared.asElement(), user)
                        && declared.getTypeArguments().stream().allMatch(argument -> canName(file, argument, user));
            default:
                return false;
        }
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
