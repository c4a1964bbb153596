/** What nodes know of each other's queries, and what they say to each other about them. */
@NullMarked
package org.ontobus.correlation.queries.talking;

import org.jspecify.annotations.NullMarked;
