import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.Set;

/** Finds the names by which files can use or override the members of others. */
final class MemberNames extends TreeScanner<Void, Void> {
    private final Set<String> names = new HashSet<>();

    static Set<String> in(Iterable<? extends CompilationUnitTree> units) {
        var scanner = new MemberNames();
        scanner.scan(units, null);
        return scanner.names;
    }

    @Override
    public Void visitIdentifier(IdentifierTree identifier, Void unused) {
        names.add(identifier.getName().toString());
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, Void unused) {
        names.add(select.getIdentifier().toString());
        return super.visitMemberSelect(select, unused);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree reference, Void unused) {
        names.add(reference.getName().toString());
        return super.visitMemberReference(reference, unused);
    }

    @Override
    public Void visitMethod(MethodTree method, Void unused) {
        names.add(method.getName().toString());
        return super.visitMethod(method, unused);
    }
}
