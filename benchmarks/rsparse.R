# Prints the median seconds of one epoch of rsparse's GloVe, on one thread. glove.py calls it.
suppressMessages(library(rsparse))
lgr::get_logger("rsparse")$set_threshold("warn")

arguments <- commandArgs(trailingOnly = TRUE)
given <- as.list(as.numeric(arguments[-1]))
names(given) <- c("records", "words", "dimensions", "x_max", "rate", "repeats")
column <- function(name, type) readBin(file.path(arguments[1], name), type, given$records, size = 4)

counts <- new(
  "dgTMatrix",
  i = column("word", "integer"), j = column("context", "integer"), x = column("count", "double"),
  Dim = rep(as.integer(given$words), 2)
)
epoch <- function() {
  model <- GloVe$new(rank = given$dimensions, x_max = given$x_max, learning_rate = given$rate)
  system.time(model$fit_transform(counts, n_iter = 1, n_threads = 1))[["elapsed"]]
}
cat(median(replicate(given$repeats, epoch())))
