package dev.mullion.connector.hive.udf;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.stream.Stream;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFUtils.ConversionHelper;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** A {@link UDF} as a generic function. Hive's own bridge would load all of Hive's built-in functions, and their libraries. */
final class SimpleUdf extends GenericUDF {
    private final UDF function;
    private @Nullable Method method;
    private @Nullable ConversionHelper conversion;

    SimpleUdf(UDF function) {
        this.function = function;
    }

    @Override
    public ObjectInspector initialize(ObjectInspector[] arguments) throws UDFArgumentException {
        method = EvaluateMethods.choose(
                function.getClass(),
                Stream.of(arguments)
                        .map(TypeInfoUtils::getTypeInfoFromObjectInspector)
                        .toList());
        method.setAccessible(true);
        conversion = new ConversionHelper(method, arguments);
        return ObjectInspectorFactory.getReflectionObjectInspector(
                method.getGenericReturnType(), ObjectInspectorFactory.ObjectInspectorOptions.JAVA);
    }

    @Override
    public @Nullable Object evaluate(DeferredObject[] arguments) throws HiveException {
        Object[] values = new Object[arguments.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = arguments[index].get();
        }
        try {
            return requireNonNull(method)
                    .invoke(function, requireNonNull(conversion).convertIfNecessary(values));
        } catch (ReflectiveOperationException e) {
            throw new HiveException(e);
        } catch (IllegalArgumentException e) {
            throw new HiveException(
                    method + " cannot take these values. NULL needs a parameter that is not primitive.");
        }
    }

    @Override
    public String getDisplayString(String[] arguments) {
        return getStandardDisplayString(function.getClass().getName(), arguments);
    }
}
