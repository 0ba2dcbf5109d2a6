/** Changes a table's folder so that readers see all of a write or none of it, wherever the writer dies. */
@NullMarked
package dev.mullion.connector.files.commit;

import org.jspecify.annotations.NullMarked;
