package dev.mullion.driver.boilerplate;

import static dev.mullion.driver.boilerplate.SqlErrors.unsupported;

import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.net.URL;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Clob;
import java.sql.Date;
import java.sql.NClob;
import java.sql.PreparedStatement;
import java.sql.Ref;
import java.sql.RowId;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.SQLXML;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import org.jspecify.annotations.Nullable;

/** Leads each setter to {@code setObject}, and refuses those of types that Mullion lacks. */
public interface SetterOverloads extends PreparedStatement {
    @Override
    default int executeUpdate() throws SQLException {
        return StatementOverloads.narrow(executeLargeUpdate());
    }

    @Override
    default void setNull(int index, int sqlType) throws SQLException {
        setObject(index, null);
    }

    @Override
    default void setBoolean(int index, boolean value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setByte(int index, byte value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setShort(int index, short value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setInt(int index, int value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setLong(int index, long value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setFloat(int index, float value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setDouble(int index, double value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setBytes(int index, byte @Nullable [] value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setDate(int index, @Nullable Date value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setTime(int index, Time value) throws SQLException {
        throw unsupported("setTime");
    }

    @Override
    default void setTimestamp(int index, @Nullable Timestamp value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setAsciiStream(int index, InputStream value, int length) throws SQLException {
        throw unsupported("setAsciiStream");
    }

    @Deprecated
    @Override
    default void setUnicodeStream(int index, InputStream value, int length) throws SQLException {
        throw unsupported("setUnicodeStream");
    }

    @Override
    default void setBinaryStream(int index, @Nullable InputStream value, int length) throws SQLException {
        setObject(index, StreamValues.bytes(value, length));
    }

    @Override
    default void setObject(int index, @Nullable Object value, int type) throws SQLException {
        setObject(index, value, type, -1);
    }

    @Override
    default void setCharacterStream(int index, @Nullable Reader value, int length) throws SQLException {
        setObject(index, StreamValues.text(value, length));
    }

    @Override
    default void setRef(int index, Ref value) throws SQLException {
        throw unsupported("setRef");
    }

    @Override
    default void setBlob(int index, Blob value) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    default void setClob(int index, Clob value) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    default void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setTime(int index, Time value, @Nullable Calendar calendar) throws SQLException {
        throw unsupported("setTime");
    }

    @Override
    default void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setNull(int index, int sqlType, String typeName) throws SQLException {
        setObject(index, null);
    }

    @Override
    default void setURL(int index, URL value) throws SQLException {
        throw unsupported("setURL");
    }

    @Override
    default void setRowId(int index, RowId value) throws SQLException {
        throw unsupported("setRowId");
    }

    @Override
    default void setNString(int index, @Nullable String value) throws SQLException {
        setObject(index, value);
    }

    @Override
    default void setNCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, StreamValues.text(value, length));
    }

    @Override
    default void setNClob(int index, NClob value) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    default void setClob(int index, Reader value, long length) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    default void setBlob(int index, InputStream value, long length) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    default void setNClob(int index, Reader value, long length) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    default void setSQLXML(int index, SQLXML value) throws SQLException {
        throw unsupported("setSQLXML");
    }

    @Override
    default void setAsciiStream(int index, InputStream value, long length) throws SQLException {
        throw unsupported("setAsciiStream");
    }

    @Override
    default void setBinaryStream(int index, @Nullable InputStream value, long length) throws SQLException {
        setObject(index, StreamValues.bytes(value, length));
    }

    @Override
    default void setCharacterStream(int index, @Nullable Reader value, long length) throws SQLException {
        setObject(index, StreamValues.text(value, length));
    }

    @Override
    default void setAsciiStream(int index, InputStream value) throws SQLException {
        throw unsupported("setAsciiStream");
    }

    @Override
    default void setBinaryStream(int index, @Nullable InputStream value) throws SQLException {
        setObject(index, StreamValues.bytes(value, StreamValues.ALL));
    }

    @Override
    default void setCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setObject(index, StreamValues.text(value, StreamValues.ALL));
    }

    @Override
    default void setNCharacterStream(int index, @Nullable Reader value) throws SQLException {
        setObject(index, StreamValues.text(value, StreamValues.ALL));
    }

    @Override
    default void setClob(int index, Reader value) throws SQLException {
        throw unsupported("setClob");
    }

    @Override
    default void setBlob(int index, InputStream value) throws SQLException {
        throw unsupported("setBlob");
    }

    @Override
    default void setNClob(int index, Reader value) throws SQLException {
        throw unsupported("setNClob");
    }

    @Override
    default void setObject(int index, @Nullable Object value, SQLType type, int scale) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber(), scale);
    }

    @Override
    default void setObject(int index, @Nullable Object value, SQLType type) throws SQLException {
        setObject(index, value, type.getVendorTypeNumber());
    }
}
