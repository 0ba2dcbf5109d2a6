package dev.mullion.function.expression;

import dev.mullion.columns.setting.AnsiMode;
import dev.mullion.columns.setting.Settings;
import dev.mullion.function.kernel.OnFailure;
import dev.mullion.time.Zone;
import java.util.SplittableRandom;

/**
 * What binding a call needs to know of the session and the query. It ends up inside the bound expression.
 *
 * @param now the query's one instant, in microseconds since the epoch
 * @param seeds the source of seeds for random functions that were given none
 */
public record BindContext(Settings settings, Zone zone, long now, SplittableRandom seeds) {
    public BindContext(Settings settings, Zone zone, long now) {
        this(settings, zone, now, new SplittableRandom());
    }

    public long nextSeed() {
        return seeds.nextLong();
    }
    /** Whether overflow and invalid values are errors. */
    public boolean ansi() {
        return settings.ansiMode() != AnsiMode.OFF;
    }

    /** The outcome of a value that ANSI mode refuses. */
    public OnFailure onInvalid() {
        return ansi() ? OnFailure.RAISE : OnFailure.NULL;
    }

    /** The outcome of input that a datetime function cannot parse. */
    public OnFailure onUnparsed() {
        return settings.ansiMode() == AnsiMode.DEFAULT ? OnFailure.COUNTED_NULL : onInvalid();
    }
}
