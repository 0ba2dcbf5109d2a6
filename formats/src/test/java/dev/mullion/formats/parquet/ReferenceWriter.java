package dev.mullion.formats.parquet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.zip.CRC32;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.column.statistics.SizeStatistics;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.column.statistics.geospatial.GeospatialStatistics;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.GroupWriter;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.xerial.snappy.Snappy;

/**
 * Writes one row group with the encoders that Spark uses, for what DuckDB does not write: version 2 pages, checksums,
 * dictionaries that fill up, and the older forms of lists.
 */
final class ReferenceWriter {
    private ReferenceWriter() {}

    static Path write(
            Path folder, String schemaText, ParquetProperties properties, int rows, BiConsumer<Integer, Group> fill)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(schemaText);
        Map<ColumnDescriptor, Pages> columns = new HashMap<>();
        schema.getColumns().forEach(column -> columns.put(column, new Pages()));
        ColumnWriteStore store = properties.newColumnWriteStore(schema, columns::get);
        RecordConsumer records = new ColumnIOFactory().getColumnIO(schema).getRecordWriter(store);
        for (int i = 0; i < rows; i++) {
            Group row = new SimpleGroup(schema);
            fill.accept(i, row);
            new GroupWriter(records, schema).write(row);
        }
        records.flush();
        store.flush();

        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(Footers.MAGIC);
        List<ColumnChunk> chunks = new ArrayList<>();
        for (ColumnDescriptor column : schema.getColumns()) {
            chunks.add(columns.get(column).appendTo(file, column));
        }
        List<SchemaElement> elements = new ArrayList<>();
        describe(schema, elements);
        elements.getFirst().unsetRepetition_type();
        Footers.append(file, new FileMetaData(1, elements, rows, List.of(new RowGroup(chunks, file.size(), rows))));
        return Files.write(Files.createTempFile(folder, "", ".parquet"), file.toByteArray());
    }

    private static void describe(org.apache.parquet.schema.Type type, List<SchemaElement> elements) {
        SchemaElement element = new SchemaElement(type.getName())
                .setRepetition_type(
                        FieldRepetitionType.valueOf(type.getRepetition().name()));
        elements.add(element);
        if (type.getLogicalTypeAnnotation() != null) {
            String annotation = type.getLogicalTypeAnnotation().toString();
            element.setConverted_type(ConvertedType.valueOf(annotation.equals("STRING") ? "UTF8" : annotation));
        }
        if (type instanceof GroupType group) {
            element.setNum_children(group.getFieldCount());
            group.getFields().forEach(field -> describe(field, elements));
        } else {
            element.setType(physical(type))
                    .setType_length(type.asPrimitiveType().getTypeLength());
        }
    }

    private static Type physical(org.apache.parquet.schema.Type type) {
        String name = type.asPrimitiveType().getPrimitiveTypeName().name();
        return name.equals("BINARY") ? Type.BYTE_ARRAY : Type.valueOf(name);
    }

    /** Collects a column's pages, compressed with Snappy and checksummed. */
    private static final class Pages implements PageWriter {
        private final ByteArrayOutputStream dictionary = new ByteArrayOutputStream();
        private final ByteArrayOutputStream data = new ByteArrayOutputStream();
        private final Set<org.apache.parquet.format.Encoding> encodings = new HashSet<>();
        private long values;
        private long uncompressedLength;

        ColumnChunk appendTo(ByteArrayOutputStream file, ColumnDescriptor column) throws IOException {
            ColumnMetaData metadata = new ColumnMetaData(
                    physical(column.getPrimitiveType()),
                    List.copyOf(encodings),
                    List.of(column.getPath()),
                    CompressionCodec.SNAPPY,
                    values,
                    uncompressedLength,
                    (long) dictionary.size() + data.size(),
                    (long) file.size() + dictionary.size());
            if (dictionary.size() > 0) {
                metadata.setDictionary_page_offset(file.size());
            }
            dictionary.writeTo(file);
            data.writeTo(file);
            return new ColumnChunk(0).setMeta_data(metadata);
        }

        @Override
        public void writeDictionaryPage(DictionaryPage page) throws IOException {
            PageHeader header = new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(
                            new DictionaryPageHeader(page.getDictionarySize(), note(page.getEncoding())));
            append(dictionary, header, BytesInput.empty(), page.getBytes());
        }

        @Override
        public void writePage(
                BytesInput bytes,
                int count,
                int rows,
                Statistics<?> statistics,
                SizeStatistics sizes,
                GeospatialStatistics shapes,
                Encoding repetitions,
                Encoding definitions,
                Encoding encoding)
                throws IOException {
            writePage(bytes, count, rows, statistics, repetitions, definitions, encoding);
        }

        @Override
        public void writePage(
                BytesInput bytes,
                int count,
                int rows,
                Statistics<?> statistics,
                Encoding repetitions,
                Encoding definitions,
                Encoding encoding)
                throws IOException {
            PageHeader header = new PageHeader(PageType.DATA_PAGE, 0, 0)
                    .setData_page_header(
                            new DataPageHeader(count, note(encoding), note(definitions), note(repetitions)));
            append(data, header, BytesInput.empty(), bytes);
            values += count;
        }

        @Override
        @Deprecated
        public void writePage(
                BytesInput bytes,
                int count,
                Statistics<?> statistics,
                Encoding repetitions,
                Encoding definitions,
                Encoding encoding)
                throws IOException {
            writePage(bytes, count, count, statistics, repetitions, definitions, encoding);
        }

        @Override
        public void writePageV2(
                int rows,
                int nulls,
                int count,
                BytesInput repetitions,
                BytesInput definitions,
                Encoding encoding,
                BytesInput bytes,
                Statistics<?> statistics,
                SizeStatistics sizes,
                GeospatialStatistics shapes)
                throws IOException {
            writePageV2(rows, nulls, count, repetitions, definitions, encoding, bytes, statistics);
        }

        @Override
        public void writePageV2(
                int rows,
                int nulls,
                int count,
                BytesInput repetitions,
                BytesInput definitions,
                Encoding encoding,
                BytesInput bytes,
                Statistics<?> statistics)
                throws IOException {
            PageHeader header = new PageHeader(PageType.DATA_PAGE_V2, 0, 0)
                    .setData_page_header_v2(new DataPageHeaderV2(
                            count, nulls, rows, note(encoding), (int) definitions.size(), (int) repetitions.size()));
            append(data, header, BytesInput.concat(repetitions, definitions), bytes);
            values += count;
        }

        @Override
        public long getMemSize() {
            return data.size();
        }

        @Override
        public long allocatedSize() {
            return data.size();
        }

        @Override
        public String memUsageString(String prefix) {
            return prefix + data.size();
        }

        private org.apache.parquet.format.Encoding note(Encoding encoding) {
            var stored = org.apache.parquet.format.Encoding.valueOf(encoding.name());
            encodings.add(stored);
            return stored;
        }

        private void append(ByteArrayOutputStream target, PageHeader header, BytesInput asIs, BytesInput compressed)
                throws IOException {
            ByteArrayOutputStream plain = new ByteArrayOutputStream();
            compressed.writeAllTo(plain);
            ByteArrayOutputStream body = new ByteArrayOutputStream();
            asIs.writeAllTo(body);
            header.setUncompressed_page_size(body.size() + plain.size());
            body.write(Snappy.compress(plain.toByteArray()));
            CRC32 checksum = new CRC32();
            checksum.update(body.toByteArray());
            int start = target.size();
            Util.writePageHeader(header.setCompressed_page_size(body.size()).setCrc((int) checksum.getValue()), target);
            uncompressedLength += target.size() - start + header.uncompressed_page_size;
            body.writeTo(target);
        }
    }
}
