package dev.mullion.connector.hive.udf;

import dev.mullion.columns.error.Condition;
import dev.mullion.function.definition.FunctionDefinition;
import dev.mullion.planner.catalog.FunctionLoader;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/** Makes functions of the classes that extend Hive's {@link UDF} or {@link GenericUDF}. */
public final class HiveFunctionLoader implements FunctionLoader {
    @Override
    public Optional<FunctionDefinition> load(String name, Class<?> type) {
        refuseOtherKinds(type);
        if (!UDF.class.isAssignableFrom(type) && !GenericUDF.class.isAssignableFrom(type)) {
            return Optional.empty();
        }
        UDFType traits = type.getAnnotation(UDFType.class);
        if (traits.stateful()) {
            throw Condition.UNSUPPORTED_FEATURE
                    .error("%s is a stateful Hive function, which is not supported.", type.getName())
                    .hint("A window function such as row_number gives results that follow an order.");
        }
        FunctionDefinition.Builder function =
                FunctionDefinition.named(name).argumentsFrom(0).doc("The Hive function " + type.getName() + ".");
        return Optional.of(
                traits.deterministic()
                        ? function.scalar(call -> UdfKernel.bind(type, call, null))
                        : function.ofRowId((call, rowId) -> UdfKernel.bind(type, call, rowId)));
    }

    @SuppressWarnings("deprecation") // Hive still runs aggregates of both older kinds.
    private static void refuseOtherKinds(Class<?> type) {
        for (Class<?> kind : List.of(
                GenericUDTF.class,
                org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver.class,
                org.apache.hadoop.hive.ql.exec.UDAF.class)) {
            if (kind.isAssignableFrom(type)) {
                throw Condition.UNSUPPORTED_FEATURE
                        .error("%s is a %s, which is not supported.", type.getName(), kind.getSimpleName())
                        .hint("Of Hive's functions, those that extend UDF or GenericUDF can run.");
            }
        }
    }
}
