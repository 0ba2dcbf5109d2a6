package dev.mullion.columns;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mullion.columns.setting.Settings;
import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StateTtlTest {
    @ParameterizedTest
    @CsvSource({"0,PT0S", "250,PT0.25S", "1 h,PT1H", "30min,PT30M", "2 DAYS,PT48H", "' 5 s ',PT5S", "7ms,PT0.007S"})
    void takesFlinksDurations(String text, Duration expected) {
        assertThat(Settings.DEFAULTS.with(Settings.STATE_TTL, text).stateTtl()).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-1 h", "1.5 h", "1 week", "h", "999999999999999999 d"})
    void refusesOtherTextAsItIsSet(String text) {
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Settings.STATE_TTL, text))
                .hasMessageContaining("table.exec.state.ttl must be a whole number with a unit");
    }
}
