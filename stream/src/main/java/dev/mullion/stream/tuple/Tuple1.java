package dev.mullion.stream.tuple;

/** A tuple of one field. */
public class Tuple1<T0> extends Tuple {
    private static final long serialVersionUID = 1;

    public T0 f0;

    @SuppressWarnings("NullAway.Init") // The caller sets the fields.
    public Tuple1() {}

    public Tuple1(T0 f0) {
        this.f0 = f0;
    }

    public static <T0> Tuple1<T0> of(T0 f0) {
        return new Tuple1<>(f0);
    }

    @Override
    public int getArity() {
        return 1;
    }

    @Override
    public Tuple1<T0> copy() {
        return new Tuple1<>(f0);
    }

    @Override
    Object get(int position) {
        return switch (position) {
            case 0 -> f0;
            default -> throw noField(position);
        };
    }

    @Override
    public <T> void setField(T value, int position) {
        if (position != 0) {
            throw noField(position);
        }
        f0 = cast(value);
    }
}
