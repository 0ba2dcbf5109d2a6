package dev.mullion.connector.files.write;

import dev.mullion.columns.type.StructType;
import dev.mullion.connector.files.location.Found;
import dev.mullion.formats.parquet.write.Compression;
import dev.mullion.formats.parquet.write.ParquetWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Parquet files. */
record ParquetEncoding(StructType schema, Compression compression) implements Encoding {
    @Override
    public String extension() {
        return compression.extension();
    }

    @Override
    public boolean holdsSchema() {
        return true;
    }

    @Override
    public ParquetWriter open(OutputStream out) throws IOException {
        return new ParquetWriter(out, schema, compression);
    }

    @Override
    public Encoding forJoining() {
        return this;
    }

    @Override
    public void join(List<Path> parts, OutputStream out) throws IOException {
        ParquetWriter writer = open(out);
        for (Path part : parts) {
            writer.append(Found.input(part, Files.size(part)));
            Files.delete(part);
        }
        writer.finish();
    }
}
