/** Plug-ins for machines that report in lines of text. Uses only the JDK and Procession's API. */
@NullMarked
package com.example;

import org.jspecify.annotations.NullMarked;
