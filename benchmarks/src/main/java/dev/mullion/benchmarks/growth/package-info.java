/** Times very large statements and DataFrames, to show how their cost follows their size. */
@NullMarked
package dev.mullion.benchmarks.growth;

import org.jspecify.annotations.NullMarked;
