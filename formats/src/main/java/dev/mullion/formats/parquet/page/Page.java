package dev.mullion.formats.parquet.page;

import static java.util.Objects.requireNonNull;

import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** A page whose header has been read. Its body lies in the file from {@code bodyStart} up to {@link #end()}. */
public record Page(PageHeader header, long start, long bodyStart) {
    public long end() {
        return bodyStart + header.compressed_page_size;
    }

    public boolean isData() {
        return isVersion1() || isVersion2();
    }

    public boolean isDictionary() {
        return header.type == PageType.DICTIONARY_PAGE && header.isSetDictionary_page_header();
    }

    /** Whether a data or dictionary page lacks the part of the header that describes it. */
    boolean isMalformed() {
        return header.type != PageType.INDEX_PAGE && (!(isData() || isDictionary()) || values() < 0);
    }

    boolean isVersion1() {
        return header.type == PageType.DATA_PAGE && header.isSetData_page_header();
    }

    boolean isVersion2() {
        return header.type == PageType.DATA_PAGE_V2 && header.isSetData_page_header_v2();
    }

    /** The number of entries in a data or dictionary page, which counts nulls and empty lists too. */
    public int values() {
        if (isDictionary()) {
            return requireNonNull(header.dictionary_page_header).num_values;
        }
        return isVersion1()
                ? requireNonNull(header.data_page_header).num_values
                : requireNonNull(header.data_page_header_v2).num_values;
    }

    /** How a data page stores its values. */
    Encoding encoding() {
        return requireNonNull(
                isVersion1()
                        ? requireNonNull(header.data_page_header).encoding
                        : requireNonNull(header.data_page_header_v2).encoding);
    }

    /** Whether a data page holds positions in the chunk's dictionary. */
    public boolean usesDictionary() {
        return encoding() == Encoding.PLAIN_DICTIONARY || encoding() == Encoding.RLE_DICTIONARY;
    }
}
