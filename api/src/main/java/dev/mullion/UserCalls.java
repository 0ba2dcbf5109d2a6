package dev.mullion;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.mullion.columns.error.Condition;
import dev.mullion.columns.error.MullionException;
import dev.mullion.columns.type.ArrayType;
import dev.mullion.columns.type.DataType;
import dev.mullion.columns.type.Layout;
import dev.mullion.columns.type.MapType;
import dev.mullion.columns.type.StructType;
import dev.mullion.columns.vector.ArrayVector;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.StructVector;
import dev.mullion.columns.vector.Vector;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;

/** The border between the engine and a program's code: what the code wants, what it throws and what it gives back. */
final class UserCalls {
    private UserCalls() {}

    @CanIgnoreReturnValue
    static <T> T guarded(String name, Callable<T> work) {
        try {
            return work.call();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } catch (Exception | AssertionError failure) {
            throw Condition.FAILED_EXECUTE_UDF
                    .error(
                            "The function %s failed: %s",
                            name, failure instanceof MullionException named ? named.reason() : failure)
                    .causedBy(failure);
        }
    }

    /** The classes that a lambda, or an object's method of that name, declares for its parameters. */
    static List<Class<?>> parameterClasses(Serializable function, String method, int count) {
        Class<?> type = function.getClass();
        if (!type.isHidden()) {
            return Stream.of(type.getMethods())
                    .filter(each -> each.getName().equals(method) && each.getParameterCount() == count)
                    .min(Comparator.comparing(Method::isBridge))
                    .map(found -> List.<Class<?>>of(found.getParameterTypes()))
                    .orElseThrow();
        }
        return guarded(method, () -> {
            Method describe = type.getDeclaredMethod("writeReplace");
            describe.setAccessible(true);
            String signature = ((SerializedLambda) describe.invoke(function)).getInstantiatedMethodType();
            return MethodType.fromMethodDescriptorString(signature, type.getClassLoader())
                    .parameterList();
        });
    }

    static Batch flat(Batch batch) {
        return new Batch(
                batch.size(), Stream.of(batch.columns()).map(Vector::flatten).toArray(Vector[]::new));
    }

    static Batch checked(Batch rows, StructType schema) {
        if (rows.width() != schema.fields().size()) {
            throw Condition.FAILED_EXECUTE_UDF.error("It gave %d columns for %s.", rows.width(), schema.names());
        }
        for (int i = 0; i < rows.width(); i++) {
            checked(rows.column(i), schema.fields().get(i).type(), rows.size());
        }
        return new Batch(rows.size(), rows.columns());
    }

    /** A wrong vector would otherwise fail in some later step, or be misread. */
    @CanIgnoreReturnValue
    static Vector checked(Vector vector, DataType type, int rows) {
        if (vector.size() != rows || vector.layout() != type.layout()) {
            throw Condition.FAILED_EXECUTE_UDF.error(
                    "It gave %d values stored as %s, and %d of type %s, stored as %s, were due.",
                    vector.size(), vector.layout(), rows, type.sql(), type.layout());
        }
        if (type instanceof StructType struct) {
            checked(new Batch(rows, ((StructVector) vector.flatten()).fields().toArray(new Vector[0])), struct);
        } else if (vector.layout() == Layout.ARRAY) {
            Vector elements = ((ArrayVector) vector.flatten()).elements();
            checked(
                    elements,
                    type instanceof MapType map ? map.entry() : ((ArrayType) type).element(),
                    elements.size());
        }
        return vector;
    }
}
