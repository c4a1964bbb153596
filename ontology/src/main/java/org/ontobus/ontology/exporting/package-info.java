/** Describes the delivered form of a type to the tools of its subscribers. */
@NullMarked
package org.ontobus.ontology.exporting;

import org.jspecify.annotations.NullMarked;
