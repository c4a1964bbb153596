/** The commands that try documents and filters, and deliver nothing. */
@NullMarked
package org.ontobus.cli.trying;

import org.jspecify.annotations.NullMarked;
