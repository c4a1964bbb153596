/** The commands that check, import and change schemas. */
@NullMarked
package org.ontobus.cli.schemas;

import org.jspecify.annotations.NullMarked;
