package dev.mullion.driver.metadata;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.sql.DatabaseMetaData;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CapabilitiesTest {
    /** The compiler cannot see a misspelt name, which would be answered with false or 0. */
    @Test
    void namesAreThoseOfMethods() {
        assertThat(Stream.of(DatabaseMetaData.class.getMethods()).map(Method::getName))
                .containsAll(Capabilities.TRUE)
                .containsAll(Capabilities.OTHERS.keySet());
    }
}
