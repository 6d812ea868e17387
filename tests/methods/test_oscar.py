import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose

import debiaslab as dl
from geometry import angles, cosine, dims, fitted_oscar, frame, seeds


def turn(method, vectors):
    return method.apply([], np.atleast_2d(vectors))


def four_cases(x, v1, v2):
    """The paper's formula, case by case, for one word."""
    e = v2 - (v1 @ v2) * v1
    e /= np.linalg.norm(e)
    between = np.arccos(v1 @ v2)
    theta, a, b = np.pi / 2 - between, x @ v1, x @ e
    phi = np.arccos(a / np.hypot(a, b))
    if b > 0:
        t = theta * phi / between if phi < between else theta * (np.pi - phi) / (np.pi - between)
    else:
        t = theta * (np.pi - phi) / between if phi >= np.pi - between else theta * phi / (np.pi - between)
    return x + (a * np.cos(t) - b * np.sin(t) - a) * v1 + (a * np.sin(t) + b * np.cos(t) - b) * e


@given(seeds, dims, angles)
def test_is_the_printed_formula(seed, dim, angle):
    axes = frame(seed, dim)
    method, second = fitted_oscar(axes, angle)
    words = np.random.default_rng(seed + 1).normal(size=(20, dim))
    assert_allclose(turn(method, words), [four_cases(x, axes[0], second) for x in words], atol=1e-4)


@given(seeds, dims, angles)
def test_keeps_norms_and_the_rest_of_the_space(seed, dim, angle):
    axes = frame(seed, dim)
    words = np.random.default_rng(seed + 1).normal(size=(20, dim))
    turned = turn(fitted_oscar(axes, angle)[0], words)
    assert_allclose(np.linalg.norm(turned, axis=1), np.linalg.norm(words, axis=1))
    assert_allclose(turned @ axes[2:].T, words @ axes[2:].T, atol=1e-5)


@given(seeds, dims, angles)
def test_fixes_v1_and_makes_v2_orthogonal_to_it(seed, dim, angle):
    axes = frame(seed, dim)
    method, second = fitted_oscar(axes, angle)
    assert_allclose(turn(method, [axes[0], second]), axes[:2], atol=1e-5)


@given(seeds, dims, angles)
def test_is_continuous_all_around_the_plane(seed, dim, angle):
    axes = frame(seed, dim)
    # Through both axes and both knots, where the printed cases meet.
    around = np.sort([*np.linspace(0, 2 * np.pi, 2001), angle, angle + np.pi])
    turned = turn(fitted_oscar(axes, angle)[0], np.outer(np.cos(around), axes[0]) + np.outer(np.sin(around), axes[1]))
    steepest = np.pi / 2 / min(angle, np.pi - angle)
    assert (np.linalg.norm(np.diff(turned, axis=0), axis=1) <= steepest * np.diff(around) + 1e-5).all()


@given(seeds, dims, angles)
def test_commutes_with_scaling_and_ignores_the_sign_of_v2(seed, dim, angle):
    axes = frame(seed, dim)
    words = np.random.default_rng(seed + 1).normal(size=(20, dim))
    method = fitted_oscar(axes, angle)[0]
    assert_allclose(turn(method, -3 * words), -3 * turn(method, words), atol=1e-9)
    assert_allclose(turn(fitted_oscar(axes, angle + np.pi)[0], words), turn(method, words), atol=1e-9)


def test_orthogonal_directions_and_zero_vectors_stay():
    words = np.random.default_rng(0).normal(size=(20, 5))
    assert_allclose(turn(fitted_oscar(np.eye(5), np.pi / 2)[0], words), words, atol=1e-12)
    for cls in (dl.OSCaR, dl.OSCaRReleased):
        assert not turn(fitted_oscar(frame(0, 5), 1.0, cls)[0], np.zeros(5)).any()


def test_control_the_released_map_has_none_of_these_properties():
    axes = frame(0, 50)
    method, second = fitted_oscar(axes, 1.2, dl.OSCaRReleased)
    assert np.linalg.norm(turn(method, axes[0])) < 0.5
    assert abs(cosine(turn(method, second)[0], axes[1])) < 0.99


@given(seeds, dims, angles)
def test_the_released_map_is_its_description_word_by_word(seed, dim, angle):
    axes = frame(seed, dim)
    basis = [axes[0], axes[1]]
    for standard in np.eye(dim)[:-2]:
        rest = standard - sum((standard @ row) * row for row in basis)
        basis.append(rest / np.linalg.norm(rest))
    x = np.random.default_rng(seed + 1).normal(size=dim)
    a, b = axes[:2] @ (np.array(basis) @ x)
    phi, knot = np.arccos(a / np.hypot(a, b)), np.pi / 2 - angle
    if b > 0:
        t = angle * (phi / knot if phi < knot else (np.pi - phi) / (np.pi - knot))
    else:
        t = angle * ((np.pi - phi) / knot if phi >= np.pi - knot else phi / (np.pi - knot))
    new = np.array([a * np.cos(t) - b * np.sin(t), a * np.sin(t) + b * np.cos(t)])
    expected = x + (new - axes[:2] @ x) @ axes[:2]
    assert_allclose(turn(fitted_oscar(axes, angle, dl.OSCaRReleased)[0], x)[0], expected, atol=1e-3)


def test_parallel_directions_are_refused():
    with pytest.raises(dl.InputError, match="parallel"):
        fitted_oscar(np.eye(3), 0)
