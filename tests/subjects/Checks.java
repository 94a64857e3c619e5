import java.util.ArrayList;
import java.util.List;
import lombok.*;
import lombok.experimental.SuperBuilder;

@Setter
@With
@ToString
@AllArgsConstructor
@lombok.extern.java.Log
public class Checks {
    static int made = "abc".length() * 7;

    @NonNull String name;
    int size;
    @NonNull String title;
    @NonNull Object anything;
    @Getter(AccessLevel.PRIVATE) @ToString.Exclude int hidden;

    public static int made() {
        return made;
    }

    public static String joined(@NonNull String left, @NonNull String right, int times) {
        StringBuilder text = new StringBuilder();
        for (int round = 0; round < times % 4 + 2; round++) {
            if (text.length() > 200) {
                break;
            }
            text.append(round % 2 == 0 ? left : right).append(round);
        }
        return text.toString();
    }

    @ToString
    public static class Written {
        final List<String> tags;
        final String first;
        final String second;
        final int number;

        public Written(@NonNull ArrayList<String> tags, @NonNull String first, String second, @NonNull Integer number) {
            this.tags = tags;
            this.first = first;
            this.second = second;
            this.number = number;
        }
    }

    @SuperBuilder
    @ToString
    public static class Part {
        @NonNull String code;
        String note;
        @NonNull String label;

        public static Part of(String code, String note, String label) {
            return builder().code(code).note(note).label(label).build();
        }

        public static Part without(String code) {
            return builder().code(code).build();
        }
    }
}
