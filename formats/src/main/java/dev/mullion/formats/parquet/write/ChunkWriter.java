package dev.mullion.formats.parquet.write;

import dev.mullion.columns.key.GroupTable;
import dev.mullion.columns.vector.Batch;
import dev.mullion.columns.vector.BytesBuilder;
import dev.mullion.columns.vector.FlatVector;
import dev.mullion.columns.vector.Rows;
import dev.mullion.columns.vector.Vector;
import dev.mullion.formats.parquet.page.RunDecoder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** One column of one row group. Its values go through a dictionary for as long as that pays, and are plain after that. */
final class ChunkWriter {
    private static final int PAGE_BYTES = 256 << 10;
    private static final int PAGE_SLOTS = 1 << 16;
    private static final int MAX_DICTIONARY_BYTES = 1 << 20;

    /** Once this many values have come, a dictionary is given up if nearly all of them differ. A wide file decides sooner. */
    private static final int SAMPLE = 1000;

    /** Those of all columns together. Their dictionaries must not fill the row group, which has the fewer rows the wider it is. */
    private static final int ALL_SAMPLES = 150_000;

    private static final int LEAST_SAMPLE = 32;
    private static final double MAX_DISTINCT_SHARE = 0.95;

    private static final int MANY_ENTRIES = 8192;

    /** Longer runs of one value make its id pay. */
    private static final int MAX_RUN = 16;

    private final Leaf leaf;
    private final PagePacker packer;
    private final int sample;
    private final Bounds bounds;
    private final List<PagePacker.Packed> pages = new ArrayList<>();
    private final Set<Encoding> encodings = EnumSet.of(Encoding.RLE, Encoding.PLAIN);
    private long packedBytes;
    private long slots;
    private long values;

    private @Nullable GroupTable dictionary;
    private final PlainEncoder entries;
    private int entryCount;

    private final BytesBuilder repetitions = new BytesBuilder(0, 0);
    private final BytesBuilder definitions = new BytesBuilder(0, 0);

    /** The open page's values, or else their runs of ids. */
    private final PlainEncoder page;

    /** The bits of an id in the open page, or 0 if it has no ids. */
    private int idWidth;

    private int pageSlots;

    ChunkWriter(Leaf leaf, PagePacker packer, int columnsInFile) {
        sample = Math.clamp(ALL_SAMPLES / columnsInFile, LEAST_SAMPLE, SAMPLE);
        this.leaf = leaf;
        this.packer = packer;
        bounds = new Bounds(leaf.physical());
        entries = new PlainEncoder(leaf);
        page = new PlainEncoder(leaf);
        dictionary = leaf.physical() == Type.BOOLEAN ? null : new GroupTable(List.of(leaf.storedType()));
    }

    /** Takes the slots of whole rows, and the values of those that have one. */
    void write(Levels levels, Vector present) throws IOException {
        if (present.size() > 0) {
            Vector stored = leaf.stored(present);
            values += stored.size();
            if (dictionary == null || !addIds(stored, dictionary)) {
                dictionary = null;
                usePage(0);
                bounds.add(stored.flatten());
                page.add(stored.flatten());
            }
            bounds.countNaNs(present);
        }
        levels.encode(repetitions, definitions);
        slots += levels.count();
        pageSlots += levels.count();
        if (pageSlots >= PAGE_SLOTS || page.out.position() >= PAGE_BYTES) {
            endPage();
        }
    }

    /** What the chunk holds in memory. A dictionary's table takes a few times the size of its entries. */
    long heldBytes() {
        return size() + (dictionary == null ? 0 : 4L * entries.out.position());
    }

    long size() {
        return packedBytes + page.out.position() + entries.out.position() + definitions.position();
    }

    /** Writes the chunk, which starts at {@code offset} in the file, and describes it. */
    ColumnChunk finish(OutputStream out, long offset) throws IOException {
        endPage();
        ColumnMetaData meta = new ColumnMetaData(
                leaf.physical(), List.copyOf(encodings), leaf.path(), packer.compression.codec, slots, 0, 0, offset);
        if (entryCount > 0) {
            packer.add(entries.out);
            pages.addFirst(packer.pack(new PageHeader(PageType.DICTIONARY_PAGE, 0, 0)
                    .setDictionary_page_header(new DictionaryPageHeader(entryCount, Encoding.PLAIN))));
            meta.setDictionary_page_offset(offset)
                    .setData_page_offset(offset + pages.getFirst().length());
        }
        for (PagePacker.Packed packed : pages) {
            out.write(packed.header());
            out.write(packed.body());
            meta.total_compressed_size += packed.length();
            meta.total_uncompressed_size += packed.plainLength();
        }
        return new ColumnChunk(0).setMeta_data(meta.setStatistics(bounds.statistics(slots - values)));
    }

    /** Returns false, with nothing written, if the dictionary does not pay any more. */
    private boolean addIds(Vector stored, GroupTable table) throws IOException {
        if (entries.out.position() > MAX_DICTIONARY_BYTES) {
            return false;
        }
        int[] ids = table.add(new Batch(stored.size(), stored));
        if (values >= sample && table.size() > MAX_DISTINCT_SHARE * values) {
            return false;
        }
        int added = table.size() - entryCount;
        if (entryCount >= MANY_ENTRIES
                && packer.compression != Compression.NONE
                && neverReturn(ids, stored.size(), added)) {
            return false;
        }
        if (added > 0) {
            FlatVector fresh = table.keys(Rows.range(entryCount, added), 0, added)
                    .column(0)
                    .flatten();
            bounds.add(fresh);
            entries.add(fresh);
            entryCount += added;
        }
        usePage(Math.max(1, RunDecoder.widthOf(entryCount - 1)));
        RunEncoder.encode(ids, stored.size(), idWidth, page.out);
        return true;
    }

    /** Whether values repeat only close together, as times in order do. Their ids take more room than the codec needs. */
    private boolean neverReturn(int[] ids, int count, int added) {
        if (added * MAX_RUN < count || count < SAMPLE) {
            return false;
        }
        int known = 0;
        for (int i = 0; i < count; i++) {
            known += ids[i] < entryCount ? 1 : 0;
        }
        return known < count * (1 - MAX_DISTINCT_SHARE);
    }

    /** Makes the open page one with ids of that width, or with plain values for 0. */
    private void usePage(int width) throws IOException {
        if (width != idWidth) {
            if (page.out.position() > 0) {
                endPage();
            }
            idWidth = width;
            if (width > 0) {
                page.out.append((byte) width);
            }
        }
    }

    private void endPage() throws IOException {
        if (pageSlots == 0) {
            return;
        }
        Encoding encoding = idWidth > 0 ? Encoding.RLE_DICTIONARY : Encoding.PLAIN;
        encodings.add(encoding);
        packer.addLevels(repetitions);
        packer.addLevels(definitions);
        packer.add(page.out);
        pages.add(packer.pack(new PageHeader(PageType.DATA_PAGE, 0, 0)
                .setData_page_header(new DataPageHeader(pageSlots, encoding, Encoding.RLE, Encoding.RLE))));
        packedBytes += pages.getLast().length();
        page.clear();
        idWidth = 0;
        pageSlots = 0;
    }
}
