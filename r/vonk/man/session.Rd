\name{session}
\title{Sessions}
\alias{session} \alias{sparkR.session} \alias{sparkR.session.stop} \alias{sparkR.stop} \alias{sparkR.conf}
\alias{sparkR.version} \alias{setLogLevel} \alias{setCheckpointDir}
\description{
An R process has one session. Under \command{vonk submit} it is on the job's server. Elsewhere, unless \code{remote}
names a server, \code{sparkR.session} starts the \command{vonk} that is on the \env{PATH}, or that
\env{VONK_LAUNCHER} names, and that server ends with the session or with R. Calling it again only changes settings.

An error from Vonk has the class \code{vonk_error}, and Spark's name for it in \code{$condition}. An interrupt stops
the running query, and the session goes on.
}
\usage{
sparkR.session(master = "", appName = "SparkR", sparkHome = NULL, sparkConfig = list(),
  sparkJars = "", sparkPackages = "", enableHiveSupport = TRUE, ...,
  remote = Sys.getenv("VONK_R_REMOTE"))
sparkR.session.stop()
sparkR.stop()
sparkR.conf(key, defaultValue)
sparkR.version()
setLogLevel(level)
setCheckpointDir(directory)
}
\arguments{
  \item{master}{Where a server that is started now runs its stages. By default, on this machine.}
  \item{appName}{The name of the job.}
  \item{sparkHome, enableHiveSupport}{Not used.}
  \item{sparkConfig, ...}{Spark settings, by name. \code{spark.driver.memory} limits a server that is started now.}
  \item{sparkJars, sparkPackages}{The settings \code{spark.jars} and \code{spark.jars.packages}.}
  \item{remote}{The address that \command{vonk serve --r-port} prints. If it has no token, that of
    \env{SPARK_CONNECT_AUTHENTICATE_TOKEN} is used.}
  \item{key}{A setting's name. Without one, all that were set.}
  \item{defaultValue}{What to return for a setting that has no value.}
  \item{level}{A level of Spark's log. Vonk writes none.}
  \item{directory}{Not used: checkpoints last as long as the session.}
}
\value{\code{sparkR.conf} returns a named list of strings, and \code{sparkR.version} the release of Spark whose answers Vonk
gives.}
\examples{
\dontrun{
sparkR.session(sparkConfig = list(spark.driver.memory = "4g"))
sparkR.conf("spark.sql.session.timeZone")
sparkR.session.stop()
}
}
