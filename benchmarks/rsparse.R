# Prints the median seconds of one epoch of rsparse's GloVe, on one thread. glove.py calls it.
suppressMessages(library(rsparse))

# It logs the end of each epoch. The time between two of those leaves out its setting up.
ends <- lgr::AppenderBuffer$new()
invisible(lgr::get_logger("rsparse")$set_threshold("info")$set_propagate(FALSE)$set_appenders(list(ends)))

arguments <- commandArgs(trailingOnly = TRUE)
given <- as.list(as.numeric(arguments[-1]))
names(given) <- c("records", "words", "dimensions", "x_max", "rate", "repeats")
column <- function(name, type) readBin(file.path(arguments[1], name), type, given$records, size = 4)

counts <- new(
  "dgTMatrix",
  i = column("word", "integer"), j = column("context", "integer"), x = column("count", "double"),
  Dim = rep(as.integer(given$words), 2)
)
model <- GloVe$new(rank = given$dimensions, x_max = given$x_max, learning_rate = given$rate)
invisible(model$fit_transform(counts, n_iter = given$repeats + 1, n_threads = 1))
cat(median(diff(as.numeric(ends$data$timestamp))))
