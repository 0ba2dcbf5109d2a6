package dev.mullion.connector.kafka.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MarksTest {
    @Test
    void aTopicMayHaveHyphensAndDigits() {
        assertThat(Marks.offsets(Map.of("next:web-2-10", 7L, "stop:web-2-10", 9L), Marks.NEXT))
                .isEqualTo(Map.of(new TopicPartition("web-2", 10), 7L));
    }

    @Test
    void anOffsetBelowTheEarliestNeverReachesAMark() {
        assertThatThrownBy(() -> Boundary.at(Map.of(new TopicPartition("web", 0), -3L), Boundary.LATEST))
                .hasMessage("[INVALID_OPTIONS] -3 is no offset, but is given for web-0.");
    }

    @ParameterizedTest
    @CsvSource({"web, 0", "web-x, 0", "-1, 0", "web-99999999999, 0", "web-0, -5"})
    void whatNamesNoOffsetOfAPartitionIsDamage(String name, long offset) {
        assertThatThrownBy(() -> Marks.offsets(Map.of(Marks.NEXT + name, offset), Marks.NEXT))
                .hasMessageStartingWith("[CHECKPOINT_REFUSED.DAMAGED]");
    }
}
