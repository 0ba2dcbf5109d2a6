package dev.mullion.connector.hive.udf;

import dev.mullion.columns.type.DataType;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.Values;
import dev.mullion.columns.vector.Vector;
import dev.mullion.connector.hive.HiveTypes;
import dev.mullion.function.expression.Literal;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.exec.UDFArgumentException;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorUtils;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;
import org.jspecify.annotations.Nullable;

/** An object of a function's class that knows the types of its arguments. One thread uses it at a time. */
final class UdfInstance {
    /** @param constant its value, if the function is told so before the first row */
    record Argument(DataType type, @Nullable Literal constant) implements Serializable {
        /** As in Spark, a column's values are plain Java objects, and a constant is a Writable. */
        ObjectInspector inspector() {
            ObjectInspector plain = TypeInfoUtils.getStandardJavaObjectInspectorFromTypeInfo(HiveTypes.toHive(type));
            return constant == null || !ObjectInspectorUtils.supportsConstantObjectInspector(plain)
                    ? plain
                    : ObjectInspectorUtils.getConstantObjectInspector(plain, HiveValues.toHive(constant.value(), type));
        }
    }

    private final List<Argument> arguments;
    private final ObjectInspector[] inspectors;
    private final GenericUDF function;
    private final ObjectInspector result;
    private final DataType resultType;

    UdfInstance(Class<?> type, List<Argument> arguments) throws ReflectiveOperationException, UDFArgumentException {
        this.arguments = arguments;
        inspectors = arguments.stream().map(Argument::inspector).toArray(ObjectInspector[]::new);
        Constructor<?> constructor = type.getDeclaredConstructor();
        constructor.setAccessible(true);
        Object instance = constructor.newInstance();
        function = instance instanceof UDF simple ? new SimpleUdf(simple) : (GenericUDF) instance;
        result = function.initialize(inspectors.clone());
        resultType = HiveTypes.fromHive(TypeInfoUtils.getTypeInfoFromObjectInspector(result));
    }

    DataType resultType() {
        return resultType;
    }

    Vector apply(Batch batch) throws HiveException {
        List<@Nullable Object> results = new ArrayList<>(batch.size());
        GenericUDF.DeferredObject[] values = new GenericUDF.DeferredObject[inspectors.length];
        for (int row = 0; row < batch.size(); row++) {
            for (int index = 0; index < values.length; index++) {
                DataType type = arguments.get(index).type;
                values[index] = new GenericUDF.DeferredJavaObject(
                        inspectors[index] instanceof ConstantObjectInspector constant
                                ? constant.getWritableConstantValue()
                                : HiveValues.toHive(Values.get(batch.column(index), row, type), type));
            }
            results.add(HiveValues.fromHive(function.evaluate(values), result, resultType));
        }
        return Values.toVector(resultType, results);
    }
}
