import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;

/** Writes types for one place in a file. Where Java has no name for a type, it writes the one that Lombok chooses. */
final class TypeWriter {
    /** These enclose a qualified name that may be imported. They are TYPE_NAME and END of the Rust side's code. */
    static final String NAME_START = "\u0002";
    static final String NAME_END = "\u0001";
    private static final String OBJECT = NAME_START + "java.lang.Object" + NAME_END;

    /** The type variables that it has written. */
    final Set<Element> typeVariables = new HashSet<>();
    /** Whether it has written a supertype in place of an anonymous class, an intersection or a capture. */
    boolean hasWidened;
    boolean hasRawType;
    /** Whether it has written a package whose name means a class here. */
    boolean hasHiddenPackage;

    private final Attributed file;
    /** Innermost first. */
    private final List<TypeElement> enclosingClasses = new ArrayList<>();
    private final Set<Name> localNames = new HashSet<>();
    private final Set<TypeMirror> openCaptures = new HashSet<>();

    TypeWriter(Attributed file, TreePath place) {
        this.file = file;
        for (TreePath path = place; path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree && file.trees.getElement(path) instanceof TypeElement) {
                enclosingClasses.add((TypeElement) file.trees.getElement(path));
            } else if (path.getLeaf() instanceof MethodTree) {
                addLocalNames((MethodTree) path.getLeaf());
            }
        }
    }

    private void addLocalNames(MethodTree method) {
        method.getTypeParameters().forEach(parameter -> localNames.add(parameter.getName()));
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitClass(ClassTree local, Void unused) {
                localNames.add(local.getSimpleName());
                return null;
            }
        }.scan(method.getBody(), null);
    }

    String write(TypeMirror type) throws Refusal {
        switch (type.getKind()) {
            case ERROR:
                throw file.errors.aboutNames(type);
            case NULL:
                return OBJECT;
            case ARRAY:
                return write(((ArrayType) type).getComponentType()) + "[]";
            case WILDCARD:
                TypeMirror bound = ((WildcardType) type).getExtendsBound();
                return bound == null ? OBJECT : write(bound);
            case TYPEVAR:
                return isCapture(type) ? writeBound(type, ((TypeVariable) type).getUpperBound()) : writeVariable(type);
            case INTERSECTION:
                return writeSupertype(type);
            case UNION:
                return write(file.types.erasure(type));
            case DECLARED:
                var element = (TypeElement) ((DeclaredType) type).asElement();
                boolean isAnonymous = element.getSimpleName().length() == 0;
                return isAnonymous ? writeSupertype(type) : writeClass((DeclaredType) type, element);
            default:
                return type.getKind().name().toLowerCase(Locale.ROOT);
        }
    }

    private String writeVariable(TypeMirror variable) {
        Element element = ((TypeVariable) variable).asElement();
        typeVariables.add(element);
        return element.getSimpleName().toString();
    }

    static boolean isCapture(TypeMirror type) {
        return type.getKind() == TypeKind.TYPEVAR
                && ((TypeVariable) type).asElement().getSimpleName().toString().startsWith("<");
    }

    private String writeBound(TypeMirror capture, TypeMirror bound) throws Refusal {
        openCaptures.add(capture);
        String code = write(bound);
        openCaptures.remove(capture);
        return code;
    }

    private String writeArgument(TypeMirror type) throws Refusal {
        TypeMirror upper;
        TypeMirror lower;
        hasWidened |= isCapture(type);
        if (type.getKind() == TypeKind.WILDCARD) {
            upper = ((WildcardType) type).getExtendsBound();
            lower = ((WildcardType) type).getSuperBound();
        } else if (!isCapture(type)) {
            return write(type);
        } else if (isOpenEnded(type)) {
            return "?";
        } else {
            upper = writtenBound(type, ((TypeVariable) type).getUpperBound());
            lower = ((TypeVariable) type).getLowerBound();
        }
        boolean isSuper = lower != null && lower.getKind() != TypeKind.NULL;
        TypeMirror bound = isSuper ? lower : upper;
        if (bound == null || isOpenEnded(bound)) {
            return "?";
        }
        String code = writeBound(type, bound);
        return isSuper ? "? super " + code : !isObject(bound) ? "? extends " + code : "?";
    }

    /** Whether it is a capture without a bound, or one whose bound is being written. */
    private boolean isOpenEnded(TypeMirror type) {
        return isCapture(type) && (openCaptures.contains(type) || capturedWildcard(type).equals("?"));
    }

    /** The public API shows a capture's wildcard only as text. */
    private static String capturedWildcard(TypeMirror capture) {
        return capture.toString().substring(Math.max(0, capture.toString().indexOf('?')));
    }

    /** A capture's upper bound joins the wildcard's with that of the type parameter. This gives the former. */
    private static TypeMirror writtenBound(TypeMirror capture, TypeMirror upper) {
        if (upper.getKind() == TypeKind.INTERSECTION) {
            for (TypeMirror part : ((IntersectionType) upper).getBounds()) {
                if (capturedWildcard(capture).equals("? extends " + part)) {
                    return part;
                }
            }
        }
        return upper;
    }

    /** A class goes before an interface, and that before Object. */
    private String writeSupertype(TypeMirror type) throws Refusal {
        Refusal refusal = file.errors.aboutHierarchy(type);
        if (refusal != null) {
            throw refusal;
        }
        hasWidened = true;
        List<TypeMirror> parts = new ArrayList<>(file.types.directSupertypes(type));
        var interfaces = parts.stream().filter(this::isInterface).collect(Collectors.toList());
        var superclass = parts.stream().filter(part -> !isInterface(part) && !isObject(part)).findFirst();
        if (file.quirks.contains("ValPrefersOnlyInterface")) {
            parts = interfaces.size() == 1 ? interfaces : superclass.map(List::of).orElse(List.of());
        } else if (file.quirks.contains("ValPrefersFirstInterface") && superclass.isEmpty() && !interfaces.isEmpty()) {
            parts = interfaces.subList(0, 1);
        }
        Comparator<TypeMirror> byKind = Comparator.comparingInt(part -> isObject(part) ? 2 : isInterface(part) ? 1 : 0);
        var best = parts.stream().min(byKind.thenComparing(this::nameOf, nameOrder()));
        return best.isPresent() ? write(best.get()) : OBJECT;
    }

    /** Before 1.18.44 Lombok left the choice among interfaces to the order of javac's names. */
    private Comparator<Name> nameOrder() {
        Comparator<Name> alphabetical = Comparator.comparing(Name::toString);
        if (file.quirks.contains("ValSortsInterfaces")) {
            return alphabetical;
        }
        return Runtime.version().feature() >= 21 ? alphabetical.reversed() : Comparator.comparingInt(Name::hashCode);
    }

    private Name nameOf(TypeMirror type) {
        Element element = file.types.asElement(type);
        return element instanceof TypeElement ? ((TypeElement) element).getQualifiedName() : file.elements.getName("");
    }

    private boolean isObject(TypeMirror type) {
        return nameOf(type).contentEquals("java.lang.Object");
    }

    private boolean isInterface(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED && file.types.asElement(type).getKind().isInterface();
    }

    private String writeClass(DeclaredType type, TypeElement element) throws Refusal {
        List<String> arguments = new ArrayList<>();
        for (TypeMirror argument : type.getTypeArguments()) {
            arguments.add(writeArgument(argument));
        }
        hasRawType |= arguments.isEmpty() && !element.getTypeParameters().isEmpty();
        TypeMirror outer = type.getEnclosingType();
        String name = isInsideGenericClass(element) && !isThis(outer, element)
                ? write(outer) + "." + element.getSimpleName()
                : name(element);
        return arguments.isEmpty() ? name : name + "<" + String.join(", ", arguments) + ">";
    }

    private static boolean isInsideGenericClass(TypeElement element) {
        TypeMirror outer = ((DeclaredType) element.asType()).getEnclosingType();
        if (element.getNestingKind() != NestingKind.MEMBER || outer.getKind() != TypeKind.DECLARED) {
            return false;
        }
        var outerElement = (TypeElement) ((DeclaredType) outer).asElement();
        return outerElement.getSimpleName().length() > 0
                && (!outerElement.getTypeParameters().isEmpty() || isInsideGenericClass(outerElement));
    }

    /** Whether the simple name of an inner class implies this outer type. */
    private boolean isThis(TypeMirror outer, TypeElement inner) {
        return enclosingClasses.contains(inner.getEnclosingElement())
                && file.types.isSameType(outer, inner.getEnclosingElement().asType())
                && inner.equals(inScope(inner.getSimpleName()));
    }

    /** The name of a class, without type arguments. */
    String name(TypeElement type) {
        Name simple = type.getSimpleName();
        Element outer = type.getEnclosingElement();
        Element meant = inScope(simple);
        boolean isFree = meant == null && !localNames.contains(simple);
        if (type.getNestingKind() == NestingKind.LOCAL || (type.equals(meant) && !localNames.contains(simple))) {
            return simple.toString();
        }
        if (outer instanceof TypeElement) {
            boolean isSimple = outer.getSimpleName().length() == 0 || (isFree && isImported(type));
            return isSimple ? simple.toString() : name((TypeElement) outer) + "." + simple;
        }
        if (isFree && isDeclaredHere(type)) {
            return simple.toString();
        }
        // The renderer takes the first capitalised part of a name for the class.
        boolean hasPlainPackage = !outer.toString().matches("(.*\\.)?\\p{Lu}.*");
        String qualified = type.getQualifiedName().toString();
        if (isFree && hasPlainPackage && !isAmbiguous(type)) {
            return NAME_START + qualified + NAME_END;
        }
        hasHiddenPackage |= inScope(file.elements.getName(qualified.replaceFirst("[.].*", ""))) != null;
        return qualified;
    }

    /** Whether only a wildcard brings the class, and another one or {@code java.lang} has a class of its name. */
    private boolean isAmbiguous(TypeElement type) {
        List<String> bringing = file.wildcardsThatBring(type.getSimpleName());
        return bringing.size() > 1 && bringing.contains(type.getEnclosingElement().toString()) && !isImported(type);
    }

    /** How a written name reads once its class is imported. */
    static String imported(String name) {
        if (!name.startsWith(NAME_START)) {
            return name;
        }
        return name.substring(name.lastIndexOf('.', name.indexOf(NAME_END)) + 1).replace(NAME_END, "");
    }

    /** The type parameter or member type, inherited or not, that a simple name means here. */
    private Element inScope(Name name) {
        for (TypeElement enclosing : enclosingClasses) {
            List<Element> candidates = new ArrayList<>(enclosing.getTypeParameters());
            candidates.addAll(ElementFilter.typesIn(enclosing.getEnclosedElements()));
            candidates.addAll(ElementFilter.typesIn(file.membersOf(enclosing)));
            for (Element candidate : candidates) {
                if (candidate.getSimpleName().equals(name)) {
                    return candidate;
                }
            }
        }
        return null;
    }

    private boolean isImported(TypeElement type) {
        return file.imported(type.getSimpleName()).filter(type.getQualifiedName()::contentEquals).isPresent();
    }

    private boolean isDeclaredHere(TypeElement type) {
        var unit = new TreePath(file.unit);
        for (Tree declaration : file.unit.getTypeDecls()) {
            if (type.equals(file.trees.getElement(new TreePath(unit, declaration)))) {
                return true;
            }
        }
        return false;
    }
}
