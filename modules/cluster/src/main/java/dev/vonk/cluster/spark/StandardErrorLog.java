package dev.vonk.cluster.spark;

import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.builder.api.ConfigurationBuilderFactory;

/// Spark's log on the driver, where standard output is for results. The level of the logger is also
/// the executors', so it is the appender that holds back.
record StandardErrorLog(Level level) {
    Configuration configuration() {
        var builder = ConfigurationBuilderFactory.newConfigurationBuilder();
        return builder.setShutdownHook("disable")
                .add(builder.newAppender("errors", "Console")
                        .addAttribute("target", "SYSTEM_ERR")
                        .add(builder.newLayout("PatternLayout")
                                .addAttribute("pattern", "%d{HH:mm:ss.SSS} %p %c{1}: %m%n")))
                .add(builder.newRootLogger(level)
                        .add(builder.newAppenderRef("errors").addAttribute("level", level)))
                .build();
    }
}
