package dev.mullion.benchmarks.growth;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class ShapesTest {
    private static final long SMALL_STACK = 512 << 10;

    /** A shape checks its own answer. An eighth of the measured size is quick, and takes the same paths. */
    @TestFactory
    Stream<DynamicTest> giveTheirAnswersOnASmallStack() {
        return Shape.all().stream()
                .map(shape -> dynamicTest(shape.name(), () -> {
                    FutureTask<Boolean> run = new FutureTask<>(() -> shape.run(shape.size() / 8), true);
                    Thread.ofPlatform().stackSize(SMALL_STACK).start(run);
                    run.get();
                }));
    }
}
