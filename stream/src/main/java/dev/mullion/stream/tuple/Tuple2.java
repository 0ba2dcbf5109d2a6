package dev.mullion.stream.tuple;

/** A tuple of two fields. */
public class Tuple2<T0, T1> extends Tuple {
    private static final long serialVersionUID = 1;

    public T0 f0;
    public T1 f1;

    @SuppressWarnings("NullAway.Init") // The caller sets the fields.
    public Tuple2() {}

    public Tuple2(T0 f0, T1 f1) {
        this.f0 = f0;
        this.f1 = f1;
    }

    public static <T0, T1> Tuple2<T0, T1> of(T0 f0, T1 f1) {
        return new Tuple2<>(f0, f1);
    }

    @Override
    public int getArity() {
        return 2;
    }

    @Override
    public Tuple2<T0, T1> copy() {
        return new Tuple2<>(f0, f1);
    }

    @Override
    Object get(int position) {
        return switch (position) {
            case 0 -> f0;
            case 1 -> f1;
            default -> throw noField(position);
        };
    }

    @Override
    public <T> void setField(T value, int position) {
        switch (position) {
            case 0 -> f0 = cast(value);
            case 1 -> f1 = cast(value);
            default -> throw noField(position);
        }
    }
}
