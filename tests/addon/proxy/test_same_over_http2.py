"""The tests of what must not break and what must not slip, with a browser's HTTP/2 as their client."""

import pytest

from tests.addon.proxy.test_nothing_breaks import (  # noqa: F401
    test_a_blocked_sub_resource_gets_an_empty_refusal,
    test_a_body_that_ends_with_its_connection,
    test_a_host_field_that_names_the_target_is_left_as_it_was_signed,
    test_a_page_that_the_origin_cuts_short_is_shown_as_far_as_it_came,
    test_an_unknown_name_gets_a_page,
    test_an_unusable_answer_gets_a_page,
    test_odd_responses_leave_the_connection_usable,
    test_pages_and_files_arrive_byte_for_byte_on_one_connection,
    test_the_connection_outlives_a_block,
    test_unusual_names_go_out_as_they_came,
)
from tests.addon.proxy.test_nothing_slips import (  # noqa: F401
    test_a_block_on_the_address_makes_no_connection,
    test_a_document_is_judged_whoever_asked_and_nothing_of_it_arrives,
    test_a_fault_in_the_detector_gets_a_warning,
    test_a_flagged_page_is_never_answered_with_304,
    test_a_late_payload_is_cut_off_and_a_reload_is_stopped,
    test_a_page_that_the_origin_cuts_short_is_judged,
    test_a_payload_behind_padding,
    test_a_warning_on_the_address_stands_for_a_download_and_yields_to_a_page,
    test_any_status_is_judged,
    test_every_coding_is_read_and_none_is_changed,
    test_every_type_that_a_browser_runs_is_judged,
    test_script_files_of_unfamiliar_sites_are_read_up_to_a_limit,
    test_so_is_a_status_that_is_none,
    test_the_origin_is_offered_no_dictionary,
    test_what_only_a_browser_could_decode_gets_a_warning,
)
from tests.addon.proxy.test_streams import (  # noqa: F401
    test_each_piece_of_an_endless_response_arrives_before_the_next_is_sent,
)
from tests.rig.browsing import Browsing


@pytest.fixture
def proxy(proxy):
    return Browsing(proxy)


@pytest.fixture
def direct(direct):
    return Browsing(direct)


@pytest.fixture(params=["by parent", "direct"])
def way(request, proxy, direct, web, site):
    if request.param == "by parent":
        return proxy, site
    return direct, site.replace(".example", f".test:{web.port}")
