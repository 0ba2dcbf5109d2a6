package dev.mullion.driver.boilerplate;

import java.sql.ParameterMetaData;
import java.sql.Types;

/** Parameters, each of which takes the type of its value. */
public record UntypedParameters(int count) implements ParameterMetaData, Unwrapping {
    @Override
    public int getParameterCount() {
        return count;
    }

    @Override
    public int isNullable(int index) {
        return parameterNullable;
    }

    @Override
    public boolean isSigned(int index) {
        return false;
    }

    @Override
    public int getPrecision(int index) {
        return 0;
    }

    @Override
    public int getScale(int index) {
        return 0;
    }

    @Override
    public int getParameterType(int index) {
        return Types.OTHER;
    }

    @Override
    public String getParameterTypeName(int index) {
        return "UNKNOWN";
    }

    @Override
    public String getParameterClassName(int index) {
        return Object.class.getName();
    }

    @Override
    public int getParameterMode(int index) {
        return parameterModeIn;
    }
}
