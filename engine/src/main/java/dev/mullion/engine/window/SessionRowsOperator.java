package dev.mullion.engine.window;

import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import dev.mullion.engine.operator.OperatorContext;
import dev.mullion.engine.operator.OperatorFactory;
import dev.mullion.engine.operator.Output;
import dev.mullion.engine.operator.StatelessOperator;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Takes sessions whose last three columns are their start, their end and a list of their rows, and gives the rows. */
public final class SessionRowsOperator extends StatelessOperator {
    private final Output output;

    private SessionRowsOperator(OperatorContext context) {
        output = new Output(context);
    }

    /** Each row is followed by its session's start and end. */
    public static OperatorFactory factory() {
        return SessionRowsOperator::new;
    }

    @Override
    public void push(int input, Batch sessions) {
        int last = sessions.width() - 1;
        ArrayVector lists = (ArrayVector) sessions.column(last).flatten();
        int[] offsets = lists.offsets();
        int[] sessionOfRow = new int[offsets[sessions.size()]];
        for (int session = 0; session < sessions.size(); session++) {
            Arrays.fill(sessionOfRow, offsets[session], offsets[session + 1], session);
        }
        Batch rows = new Batch(
                sessionOfRow.length, ((StructVector) lists.elements()).fields().toArray(new Vector[0]));
        Batch bounds = sessions.selectRange(last - 2, last);
        output.set(
                rows.size(),
                (from, count) -> rows.slice(from, count)
                        .append(bounds.take(sessionOfRow, from, count).columns()));
    }

    @Override
    public @Nullable Batch poll() {
        return output.poll();
    }
}
