import java.util.List;
import lombok.*;

@Builder
@ToString
public class Built {
    static int calls;

    String plain;
    @Builder.Default String name = "usual " + calls++;
    @Builder.Default String title = "other " + calls++;
    @Builder.Default int size = 7 + calls++;
    @Builder.Default int weight = 9;
    @Builder.Default boolean open = true;
    @Singular List<String> tags;

    public static Built of(String text, int number, boolean hasName, boolean hasTitle, boolean hasSize, boolean hasRest) {
        BuiltBuilder builder = builder().plain("plain " + text);
        if (hasName) {
            builder.name(text).tag(text);
        }
        if (hasTitle) {
            builder.title("title " + text).tag("second");
        }
        if (hasSize) {
            builder.size(number);
        }
        return (hasRest ? builder.weight(number + 1).open(false) : builder).build();
    }
}
