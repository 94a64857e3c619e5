import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/**
 * The names of the variables at one place. In an expression, a variable obscures the type or package of its name. A
 * pattern's variable counts from its declaration on, wherever it is in scope.
 */
final class VisibleVariables {
    /** What is declared in one of these ends with it. */
    private static final Set<Tree.Kind> SCOPES = EnumSet.of(Tree.Kind.BLOCK, Tree.Kind.CATCH, Tree.Kind.FOR_LOOP,
            Tree.Kind.ENHANCED_FOR_LOOP, Tree.Kind.LAMBDA_EXPRESSION, Tree.Kind.SWITCH, Tree.Kind.TRY);

    private final Attributed file;
    private final Set<String> names = new HashSet<>();

    VisibleVariables(Attributed file, TreePath place) {
        this.file = file;
        for (TreePath path = place; path.getParentPath() != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree) {
                addFields(file.trees.getElement(path));
            } else {
                addLocals(path.getLeaf(), file.start(place.getLeaf()));
            }
        }
        file.unit.getImports().stream().filter(ImportTree::isStatic).forEach(this::addImported);
    }

    boolean obscure(String qualifiedName) {
        return names.contains(qualifiedName.split("\\.")[0]);
    }

    private void addFields(Element type) {
        if (type instanceof TypeElement) {
            ElementFilter.fieldsIn(file.membersOf((TypeElement) type))
                    .forEach(field -> names.add(field.getSimpleName().toString()));
        }
    }

    private void addLocals(Tree around, int position) {
        around.accept(new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                boolean isOutOfSight = tree == null || tree instanceof ClassTree || SCOPES.contains(tree.getKind());
                return isOutOfSight || file.start(tree) > position ? null : super.scan(tree, unused);
            }

            @Override
            public Void visitVariable(VariableTree variable, Void unused) {
                names.add(variable.getName().toString());
                return super.visitVariable(variable, unused);
            }
        }, null);
    }

    private void addImported(ImportTree declaration) {
        var imported = (MemberSelectTree) declaration.getQualifiedIdentifier();
        TypeElement owner = file.elements.getTypeElement(imported.getExpression().toString());
        if (owner == null) {
            return;
        }
        for (Element field : ElementFilter.fieldsIn(file.membersOf(owner))) {
            if (imported.getIdentifier().contentEquals("*") || imported.getIdentifier().equals(field.getSimpleName())) {
                names.add(field.getSimpleName().toString());
            }
        }
    }
}
