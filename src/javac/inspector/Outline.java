import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.ToolProvider;

/** A file without its statements and the imports that only they need, which javac would follow to further files. */
final class Outline extends TreeScanner<Void, Void> {
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final JavaFileManager FILES = JAVAC.getStandardFileManager(null, null, null);

    private final CompilationUnitTree unit;
    private final SourcePositions positions;
    private final Set<String> usedNames = new HashSet<>(Set.of("*"));
    private final Edits edits = new Edits();

    private Outline(CompilationUnitTree unit, SourcePositions positions) {
        this.unit = unit;
        this.positions = positions;
    }

    static String of(String text) {
        var files = List.of(new SourcePath.Entry("Outline.java", "", () -> text));
        var task = (JavacTask) JAVAC.getTask(null, FILES, diagnostic -> {}, List.of("-proc:none"), null, files);
        try {
            var outline = new Outline(task.parse().iterator().next(), Trees.instance(task).getSourcePositions());
            outline.scan(outline.unit.getTypeDecls(), null);
            outline.unit.getImports().forEach(outline::dropIfUnused);
            return outline.edits.applyTo(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Void visitBlock(BlockTree block, Void unused) {
        replace(block, block.isStatic() ? "static {}" : "{}");
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        usedNames.add(identifier.getName().toString());
        return null;
    }

    private void dropIfUnused(ImportTree declaration) {
        Tree name = declaration.getQualifiedIdentifier();
        if (name instanceof MemberSelectTree
                && !usedNames.contains(((MemberSelectTree) name).getIdentifier().toString())) {
            replace(declaration, "");
        }
    }

    private void replace(Tree tree, String text) {
        int start = (int) positions.getStartPosition(unit, tree);
        int end = (int) positions.getEndPosition(unit, tree);
        if (0 <= start && start < end) {
            edits.replace(start, end, text);
        }
    }
}
