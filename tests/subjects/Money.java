import lombok.*;

@Value
@With
@Builder
@AllArgsConstructor
public class Money {
    long amount;
    long fee;
    @NonNull String currency;
    @NonNull String note;
    boolean open;

    public static String shown(Money money) {
        return money.getCurrency() + " " + (money.getAmount() - money.getFee()) + money.getNote() + money.isOpen();
    }
}
