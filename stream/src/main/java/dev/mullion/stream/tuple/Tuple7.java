package dev.mullion.stream.tuple;

/** A tuple of seven fields. */
public class Tuple7<T0, T1, T2, T3, T4, T5, T6> extends Tuple {
    private static final long serialVersionUID = 1;

    public T0 f0;
    public T1 f1;
    public T2 f2;
    public T3 f3;
    public T4 f4;
    public T5 f5;
    public T6 f6;

    @SuppressWarnings("NullAway.Init") // The caller sets the fields.
    public Tuple7() {}

    public Tuple7(T0 f0, T1 f1, T2 f2, T3 f3, T4 f4, T5 f5, T6 f6) {
        this.f0 = f0;
        this.f1 = f1;
        this.f2 = f2;
        this.f3 = f3;
        this.f4 = f4;
        this.f5 = f5;
        this.f6 = f6;
    }

    public static <T0, T1, T2, T3, T4, T5, T6> Tuple7<T0, T1, T2, T3, T4, T5, T6> of(
            T0 f0, T1 f1, T2 f2, T3 f3, T4 f4, T5 f5, T6 f6) {
        return new Tuple7<>(f0, f1, f2, f3, f4, f5, f6);
    }

    @Override
    public int getArity() {
        return 7;
    }

    @Override
    public Tuple7<T0, T1, T2, T3, T4, T5, T6> copy() {
        return new Tuple7<>(f0, f1, f2, f3, f4, f5, f6);
    }

    @Override
    Object get(int position) {
        return switch (position) {
            case 0 -> f0;
            case 1 -> f1;
            case 2 -> f2;
            case 3 -> f3;
            case 4 -> f4;
            case 5 -> f5;
            case 6 -> f6;
            default -> throw noField(position);
        };
    }

    @Override
    public <T> void setField(T value, int position) {
        switch (position) {
            case 0 -> f0 = cast(value);
            case 1 -> f1 = cast(value);
            case 2 -> f2 = cast(value);
            case 3 -> f3 = cast(value);
            case 4 -> f4 = cast(value);
            case 5 -> f5 = cast(value);
            case 6 -> f6 = cast(value);
            default -> throw noField(position);
        }
    }
}
