import lombok.*;

@Data
@AllArgsConstructor
public class Values {
    boolean flag;
    boolean other;
    char letter;
    int size;
    int weight;
    long count;
    long total;
    float ratio;
    double height;
    double width;
    String name;
    String title;
    Object anything;
    int[] row;
    String[][] grid;

    @EqualsAndHashCode(doNotUseGetters = true)
    @ToString
    @AllArgsConstructor
    public static class Direct {
        String left;
        String right;
        long first;
        long second;
        boolean open;
    }

    @Getter
    @ToString(callSuper = true)
    @EqualsAndHashCode(callSuper = true)
    public static class Below extends Direct {
        final int colour;
        final Object note;

        public Below(String left, boolean open, int colour, Object note) {
            super(left, "", 1, 2, open);
            this.colour = colour;
            this.note = note;
        }
    }

    @EqualsAndHashCode(cacheStrategy = EqualsAndHashCode.CacheStrategy.LAZY)
    @ToString
    @AllArgsConstructor
    public static final class Cached {
        final String text;
        final int number;
    }
}
