package dev.mullion.formats.json;

import dev.mullion.columns.error.MullionException;
import dev.mullion.formats.lines.TextErrors;
import dev.mullion.formats.lines.TextFile;
import java.io.Serializable;

/** What is wrong with one record. Its reader adds the place, or reads past it. It has no stack trace. */
public final class BadJson extends RuntimeException {
    private static final long serialVersionUID = 1;

    enum Fault {
        ENCODING,
        SYNTAX,
        /** The record is less or more than one value. */
        EXTENT,
        VALUE,
        /** The record is sound, and the inferred schema is wrong. */
        GUESS
    }

    /** It travels with the exception. */
    interface Reason extends Serializable {
        String words();
    }

    private final Fault fault;
    private final int offset;

    private final Reason reason;

    BadJson(Fault fault, int offset, String reason) {
        this(fault, offset, () -> reason);
    }

    /** For words that take long to find, since most readers only read past the fault. */
    BadJson(Fault fault, int offset, Reason reason) {
        super(null, null, false, false);
        this.fault = fault;
        this.offset = offset;
        this.reason = reason;
    }

    @Override
    public String getMessage() {
        return reason.words();
    }

    Fault fault() {
        return fault;
    }

    /** How many bytes of the record lie before the fault. */
    public int offset() {
        return offset;
    }

    /** The error, where {@code place} says where the fault is. */
    public MullionException at(String place) {
        return TextErrors.MALFORMED.error("%s: %s.", place, getMessage());
    }

    /** The error for a fault in a file's record that starts at {@code recordOffset}. */
    MullionException in(TextFile file, long recordOffset) {
        TextFile.Place place = file.placeOf(recordOffset + offset);
        return at("%s, line %d, column %d".formatted(file.name(), place.line(), place.column()))
                .hint(
                        switch (fault) {
                            case ENCODING -> TextErrors.TO_DECODE + " " + TextErrors.TO_ALLOW;
                            case EXTENT ->
                                "If records span or share lines, set the option multiLine to true. "
                                        + TextErrors.TO_ALLOW;
                            case SYNTAX, VALUE -> TextErrors.TO_ALLOW;
                            case GUESS -> "Declare the columns, or read json.`path`, which infers from every row.";
                        });
    }
}
